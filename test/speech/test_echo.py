import pytest

from sal_ros.speech.echo import without_echo


@pytest.mark.parametrize(
    ("heard", "said", "left"),
    [
        ("The tire is, stop! On the stool.", "The tire is on the stool.", "stop"),
        ("Say stop at any time.", 'Say "stop" at any time.', ""),
        ("Stop! Say stop at any time.", 'Say "stop" at any time.', "stop"),
        ("Stop.", "Stopped.", ""),
        ("Stop. I am still holding it.", "Stopped. I am still holding it.", ""),
        ("Stop.", "Stopped. Putting the tire on the stool.", "stop"),
    ],
)
def test_only_a_persons_words_are_left(heard, said, left):
    assert without_echo(heard, said) == left

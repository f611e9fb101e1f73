from sal_ros.speech.playback import Playback
from sal_ros.speech.sound_card import SoundCard


def test_missing_devices_are_said_to_be_missing():
    card = SoundCard(Playback(print), "no such microphone", "no such loudspeaker")
    assert card.take() == []
    assert card.condition == (
        "I have no microphone, so please type. I have no loudspeaker, so I will write."
    )

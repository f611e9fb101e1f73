"""From the end of speech to dialogue's answer, with sound arriving in real time."""

import time

import numpy as np

from sal_ros.benchmarks import intervals
from sal_ros.benchmarks.run import Record, Run
from sal_ros.benchmarks.speech import room, script
from sal_ros.speech.audio import BLOCK, RATE, silence
from sal_ros.speech.confirmation import Confirmation
from sal_ros.speech.listener import Listener

QUESTIONS = ("What do you see?", "Where is the oil jug?", "What is on the stool?", "Help.")


def speed(run: Run) -> None:
    commands = [sentence for sentence, _ in script.spoken_commands(10, seed=1)]
    sentences = ["Stop.", *QUESTIONS, *commands]
    if run.quick:
        sentences = ["Stop.", QUESTIONS[0], commands[0]]
    whisper = script.whisper(threads=2)
    whisper.guesses(silence(1), script.NAMES)  # The first call allocates.

    def trial(number: int) -> Record:
        speech = script.voice(script.VOICES[number % 2]).say(sentences[number])
        sound = np.concatenate([silence(0.3), speech / 2, silence(10)])
        blocks, taken = room.blocks(sound), 0
        listener, dialogue = Listener(whisper), script.fresh_dialogue()
        start = time.perf_counter()
        while taken < len(blocks):
            time.sleep(BLOCK / RATE)  # The node's timer.
            arrived = int((time.perf_counter() - start) * RATE / BLOCK)
            heard, taken = listener.hear(blocks[taken:arrived], script.NAMES), arrived
            if heard:
                transcript = Confirmation().hear(heard[0], start)
                if transcript.passed:
                    dialogue.hear(transcript.passed)
                break
        seconds = time.perf_counter() - start - room.extent(sound)[1] / RATE
        return {"sentence": sentences[number], "heard": [h.text for h in heard], "s": seconds}

    stop, *others = run.trials("speed", range(len(sentences)), trial)
    seconds = [record["s"] for record in others]
    asked = [record["s"] for record in others if record["sentence"] in QUESTIONS]
    run.table(
        "Seconds from the end of speech",
        ["to", "seconds"],
        [
            ["the reply's text or the goal, median", intervals.percentile(seconds, digits=2)],
            [f"of those, {len(asked)} questions", intervals.percentile(asked, digits=2)],
            ["and the orders", intervals.percentile(seconds[len(asked) :], digits=2)],
            [f"the slowest of {len(seconds)}", f"{max(seconds):.2f}"],
            ["a stop, once", f"{stop['s']:.2f}"],
        ],
    )

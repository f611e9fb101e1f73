"""The robot's voice, by Piper."""

import json
from pathlib import Path

import numpy as np

from sal_ros.errors import SalError
from sal_ros.speech.audio import Samples, resampled, silence


class Voice:
    def __init__(self, model: Path, *, steady: bool = False) -> None:
        """`model` is an ONNX file with its `.onnx.json` beside it. Raises SalError.

        A `steady` voice has no random variation: it says the same text in the same way.
        """
        # Piper is an optional extra.
        import onnxruntime
        from piper import PiperConfig, PiperVoice, SynthesisConfig

        options = onnxruntime.SessionOptions()
        # Piper's own loader would take every core, and the ears need one.
        options.intra_op_num_threads = 1
        try:
            settings = PiperConfig.from_dict(json.loads(Path(f"{model}.json").read_bytes()))
            session = onnxruntime.InferenceSession(str(model), options)
        except Exception as error:  # ONNX Runtime's errors share no narrower base.
            raise SalError(f"The voice {model} is damaged: {error}") from error
        self._piper = PiperVoice(session=session, config=settings)
        self._manner = SynthesisConfig(noise_scale=0, noise_w_scale=0) if steady else None

    def say(self, text: str) -> Samples:
        chunks = (chunk.audio_float_array for chunk in self._piper.synthesize(text, self._manner))
        return resampled(np.concatenate([silence(0), *chunks]), self._piper.config.sample_rate)

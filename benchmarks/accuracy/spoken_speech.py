"""Piper speaks and Whisper listens, each on one thread. This needs the `speech` extra."""

import io
import json
import tempfile
import wave
from functools import cached_property
from pathlib import Path

import onnxruntime
from ctranslate2.converters import TransformersConverter
from faster_whisper import WhisperModel
from huggingface_hub import hf_hub_download
from piper import PiperConfig, PiperVoice, SynthesisConfig

from benchmarks.common import note

_NO_NOISE = SynthesisConfig(noise_scale=0, noise_w_scale=0)


class Listener:
    """Loads each model when it is first needed."""

    def __init__(self, size: str) -> None:
        self._size = size
        self._voices: dict[str, PiperVoice] = {}

    def hear(self, voice: str, sentence: str) -> str:
        if voice not in self._voices:
            self._voices[voice] = _load_voice(voice)
        audio = _speak(self._voices[voice], sentence)
        # With one temperature, a poor transcript is not tried again by sampling.
        segments, _ = self._whisper.transcribe(audio, language="en", beam_size=5, temperature=0)
        heard = "".join(segment.text for segment in segments).strip()
        note(f"{voice}: {sentence} -> {heard}")
        return heard

    @cached_property
    def _whisper(self) -> WhisperModel:
        """OpenAI's weights at int8 in faster-whisper, as in Home Assistant's Whisper app."""
        source = TransformersConverter(
            f"openai/whisper-{self._size}", copy_files=["tokenizer.json"]
        )
        with tempfile.TemporaryDirectory(prefix="specllm-whisper-") as folder:
            converted = source.convert(f"{folder}/int8", quantization="int8")
            return WhisperModel(converted, device="cpu", compute_type="int8", cpu_threads=1)


def _speak(voice: PiperVoice, sentence: str) -> io.BytesIO:
    """A WAV file. Without the silences, Whisper can lose the first word."""
    rate, audio = voice.config.sample_rate, io.BytesIO()
    silence = bytes(2 * (rate // 2))  # Half a second of 16-bit samples.
    speech = b"".join(chunk.audio_int16_bytes for chunk in voice.synthesize(sentence, _NO_NOISE))
    with wave.open(audio, "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        file.writeframes(silence + speech + silence)
    return io.BytesIO(audio.getvalue())


def _load_voice(voice: str) -> PiperVoice:
    model, config = (
        hf_hub_download("rhasspy/piper-voices", f"en/{voice.replace('-', '/')}/{voice}.{suffix}")
        for suffix in ("onnx", "onnx.json")
    )
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # `PiperVoice.load` would take every core.
    session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
    return PiperVoice(session, PiperConfig.from_dict(json.loads(Path(config).read_bytes())))

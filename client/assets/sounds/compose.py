#!/usr/bin/python3
"""Synthesises the game's sounds as .wav files beside this script, or in the folder given.

The tuned ones share a pentatonic scale on C, so that any two may sound together."""

import math
import struct
import sys
import wave
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import NamedTuple

RATE = 22050  # ASSETS_SAMPLE_RATE in assets.h

Shape = Callable[[float], float]  # from a phase in cycles to a level in -1..1
NOISE = [Random(index).uniform(-1, 1) for index in range(4096)]


def harmonics(*levels: float) -> Shape:
    return lambda phase: sum(level * math.sin(math.tau * phase * (index + 1))
                             for index, level in enumerate(levels))


SINE = harmonics(1)
FLUTE = harmonics(0.9, 0.1, -0.1)
CHIP = harmonics(0.8, 0, 0.27, 0, 0.12)
BRASS = harmonics(0.55, 0.3, 0.2, 0.12, 0.06)


def hiss(phase: float) -> float:
    """Noise whose brightness follows the pitch."""
    step, along = int(phase), phase % 1
    return NOISE[step % len(NOISE)] * (1 - along) + NOISE[(step + 1) % len(NOISE)] * along


class Tone(NamedTuple):
    shape: Shape
    start: float  # seconds
    length: float
    pitch: float  # Hz
    level: float
    bend: float = 1  # the last pitch over the first
    wobble: float = 0  # vibrato, as a share of the pitch


def hz(note: str) -> float:
    semitone = "C.D.EF.G.A.B".index(note[0]) + 12 * int(note[1])
    return 440 * 2 ** ((semitone - 57) / 12)


def tune(shape: Shape, notes: str, step: float, last: float, level: float) -> list[Tone]:
    names = notes.split()
    return [Tone(shape, index * step, last if index == len(names) - 1 else 1.6 * step, hz(name),
                 level) for index, name in enumerate(names)]


SOUNDS = {
    "jump": [Tone(CHIP, 0, 0.13, 260, 0.26, 2.1), Tone(hiss, 0, 0.04, 3000, 0.08)],
    "double_jump": [Tone(CHIP, 0, 0.16, 390, 0.24, 2.4, 0.04), Tone(hiss, 0, 0.14, 3000, 0.1, 3)],
    "land": [Tone(SINE, 0, 0.08, 150, 0.36, 0.45), Tone(hiss, 0, 0.06, 1800, 0.16, 0.4)],
    "coin": tune(CHIP, "G5 D6", 0.055, 0.24, 0.22),
    "key": tune(FLUTE, "E5 A5 D6 E6", 0.06, 0.35, 0.3),
    "spring": [Tone(FLUTE, 0, 0.38, 150, 0.46, 4.5, 0.16), Tone(SINE, 0, 0.06, 110, 0.3, 0.6)],
    "crumble": [Tone(hiss, 0.055 * index, 0.1, pitch, 0.36 - 0.04 * index, 0.5)
                for index, pitch in enumerate((2600, 1300, 2100, 900, 1500, 700))],
    "tide_warning": [Tone(BRASS, 0, 0.16, hz("A2"), 0.4), Tone(BRASS, 0.17, 0.26, hz("G2"), 0.4),
                     Tone(hiss, 0, 0.45, 500, 0.14, 2)],
    "fall": [Tone(CHIP, 0, 0.6, 620, 0.28, 0.14, 0.05), Tone(hiss, 0.05, 0.55, 2600, 0.2, 0.2)],
    "goal": tune(CHIP, "C5 E5 G5 C6", 0.075, 0.4, 0.24),
    "kick": [Tone(SINE, 0, 0.06, 220, 0.3, 0.5), Tone(CHIP, 0.01, 0.13, 392, 0.2, 2.25),
             Tone(hiss, 0, 0.05, 5000, 0.14, 0.5)],
    "skid": [Tone(hiss, 0, 0.2, 7000, 0.16, 0.35), Tone(FLUTE, 0, 0.14, 1568, 0.04, 0.75, 0.03)],
    "sprint": [Tone(hiss, 0, 0.32, 1200, 0.2, 6), Tone(FLUTE, 0, 0.25, hz("C4"), 0.12, 3)],
    "hurt": [Tone(BRASS, 0, 0.24, 330, 0.3, 0.33, 0.12), Tone(hiss, 0, 0.12, 4000, 0.2, 0.3)],
    "orb": [*tune(SINE, "G5 C6 G6", 0.035, 0.22, 0.24), Tone(hiss, 0, 0.1, 8000, 0.04)],
    "checkpoint": tune(FLUTE, "C5 G5 E5 C6", 0.055, 0.3, 0.26),
    **{f"combo_{step}": [Tone(FLUTE, 0, 0.16, hz(note), 0.2),
                         Tone(SINE, 0, 0.09, 2 * hz(note), 0.012 * step)]
       for step, note in enumerate("C5 D5 E5 G5 A5 C6 D6 E6".split(), 1)},
    "overtake": [*tune(FLUTE, "A5 C6 E6", 0.045, 0.18, 0.22), Tone(hiss, 0, 0.16, 2000, 0.07, 4)],
    "record": [*tune(BRASS, "G4 C5 E5 G5 E5 G5 C6", 0.085, 0.65, 0.3),
               *(Tone(FLUTE, 0.51, 0.65, hz(note), 0.15, 1, 0.006) for note in ("C4", "E5", "G5"))],
    "menu_move": [Tone(FLUTE, 0, 0.045, hz("A5"), 0.14)],
    "menu_confirm": tune(FLUTE, "E5 A5", 0.05, 0.11, 0.22),
    "menu_back": tune(FLUTE, "E5 A4", 0.05, 0.1, 0.2),
    "countdown": [Tone(CHIP, 0, 0.16, hz("C5"), 0.26)],
    "go": [Tone(CHIP, 0, 0.4, hz("C6"), 0.22), Tone(CHIP, 0, 0.4, hz("G5"), 0.14)],
}


def render(tones: list[Tone]) -> list[float]:
    samples = [0.0] * (round(max(tone.start + tone.length for tone in tones) * RATE) + 2)
    for tone in tones:
        phase = 0.0
        for index in range(int(tone.length * RATE)):
            seconds = index / RATE
            along = seconds / tone.length
            vibrato = 1 + tone.wobble * math.sin(math.tau * 22 * seconds)
            phase += tone.pitch * tone.bend ** along * vibrato / RATE
            loudness = min(1, seconds / 0.003) * (1 - along) ** 1.6  # no click at either end
            samples[int(tone.start * RATE) + index] += tone.level * loudness * tone.shape(phase)
    return samples


def main() -> None:
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent
    for name, tones in SOUNDS.items():
        samples = [round(32767 * sample) for sample in render(tones)]
        with wave.open(str(folder / f"{name}.wav"), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes(struct.pack(f"<{len(samples)}h", *samples))


if __name__ == "__main__":
    main()

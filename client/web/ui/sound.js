/** Short sounds, made on the spot. */
import { settings } from '../model/storage.js';

/** Each note is its pitch in hertz, its start and its length in seconds. */
const SOUNDS = {
    stone: [
        [1500, 0, 0.025],
        [620, 0, 0.05],
        [210, 0, 0.08],
    ],
    turn: [[880, 0.06, 0.22]],
    call: [
        [587, 0, 0.25],
        [880, 0.12, 0.4],
    ],
    hurry: [
        [988, 0, 0.1],
        [988, 0.16, 0.1],
        [988, 0.32, 0.1],
    ],
    over: [
        [523, 0.1, 0.5],
        [659, 0.22, 0.5],
        [784, 0.34, 0.7],
    ],
};

/** @type {AudioContext | undefined} */
let audio;

// A browser lets a page make sound only after a gesture.
for (const gesture of ['pointerup', 'keydown'])
    addEventListener(
        gesture,
        () => {
            if (settings.get().sound !== 'off') (audio ??= new AudioContext()).resume();
        },
        true,
    );

/** @param {keyof typeof SOUNDS} name */
export function playSound(name) {
    if (audio?.state !== 'running' || settings.get().sound === 'off') return;
    for (const [frequency, delay, length] of SOUNDS[name]) {
        const start = audio.currentTime + delay;
        const tone = new OscillatorNode(audio, { frequency });
        const volume = new GainNode(audio, { gain: 0 });
        volume.gain.setValueAtTime(0, start);
        volume.gain.linearRampToValueAtTime(0.16, start + 0.003);
        volume.gain.exponentialRampToValueAtTime(0.001, start + length);
        tone.connect(volume).connect(audio.destination);
        tone.start(start);
        tone.stop(start + length);
    }
}

// This module marks the user's turn with a soft chime, since an iPhone cannot buzz.

const NOTES = [660, 880]; // Hz
let audio;

// A browser lets a page make sound only once it has been tapped, and an iPhone stops it again after
// a call or a sleep.
export function allowSound(isWanted) {
  const wake = () => {
    if (!isWanted() || !window.AudioContext) return;
    audio ??= new AudioContext();
    if (audio.state !== "running") audio.resume().catch(() => {});
  };
  for (const type of ["click", "keydown"]) document.addEventListener(type, wake, { capture: true });
}

export function chime() {
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(40);
  if (audio?.state !== "running") return;
  NOTES.forEach((frequency, place) => {
    const start = audio.currentTime + 0.09 * place;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0, start);
    volume.gain.linearRampToValueAtTime(0.06, start + 0.01);
    volume.gain.exponentialRampToValueAtTime(0.0001, start + 0.35);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.35);
  });
}

/** The part of the Web Speech API that is used. TypeScript's own types lack it. */
interface Recognition {
  lang: string;
  maxAlternatives: number;
  processLocally?: boolean;
  onresult(event: { results: SpeechRecognitionResultList }): void;
  onend(): void;
  start(): void;
  stop(): void;
}

interface RecognitionClass {
  new (): Recognition;
  available?(options: { langs: string[]; processLocally: boolean }): Promise<string>;
}

/**
 * Returns a recogniser, if the browser has one that keeps speech on the device.
 * Any other sends it to the browser's vendor, which the school must allow.
 */
export async function recogniserFor(lang: string, remote: boolean): Promise<Recognition | undefined> {
  const scope = globalThis as { SpeechRecognition?: RecognitionClass; webkitSpeechRecognition?: RecognitionClass };
  const Recogniser = scope.SpeechRecognition ?? scope.webkitSpeechRecognition;
  if (!Recogniser) return undefined;
  const local = (await Recogniser.available?.({ langs: [lang], processLocally: true }).catch(() => "")) === "available";
  if (!local && !remote) return undefined;
  return Object.assign(new Recogniser(), { lang, maxAlternatives: 10, processLocally: local });
}

/** Returns a synthetic voice that works on the device, since others send the text away. */
export function voiceFor(lang: string): SpeechSynthesisVoice | undefined {
  const local = globalThis.speechSynthesis?.getVoices().filter((voice) => voice.localService) ?? [];
  const base = (tag: string) => tag.toLowerCase().split(/[-_]/)[0];
  return local.find((voice) => voice.lang === lang) ?? local.find((voice) => base(voice.lang) === base(lang));
}

/** Speaks with a voice on the device. It returns false if there is none. */
export function speak(text: string, lang = navigator.language): boolean {
  const voice = voiceFor(lang);
  if (!voice) return false;
  speechSynthesis.cancel();
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang, rate: 0.9 }));
  return true;
}

export interface Recording {
  /** Ends it, and releases the microphone. */
  stop(): void;
  done: Promise<Blob>;
}

/** Starts to record. It throws if there is no microphone, or it is refused. */
export async function record(longestSeconds: number): Promise<Recording> {
  const stream = await navigator.mediaDevices.getUserMedia({ audio: true });
  // Every browser plays MP4, but not every one records it.
  const mimeType = ["audio/mp4;codecs=mp4a.40.2"].find((type) => MediaRecorder.isTypeSupported(type));
  const recorder = new MediaRecorder(stream, { mimeType, audioBitsPerSecond: 48_000 });
  const chunks: Blob[] = [];
  const stop = () => recorder.state !== "inactive" && recorder.stop();
  const timer = setTimeout(stop, longestSeconds * 1000);
  recorder.ondataavailable = ({ data }) => chunks.push(data);
  const done = new Promise<Blob>((resolve) => {
    recorder.onstop = () => {
      clearTimeout(timer);
      for (const track of stream.getTracks()) track.stop();
      resolve(new Blob(chunks, { type: recorder.mimeType }));
    };
  });
  recorder.start();
  return { stop, done };
}

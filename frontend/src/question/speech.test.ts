import { afterEach, expect, test, vi } from "vitest";
import { recogniserFor, voiceFor } from "./speech";

afterEach(() => vi.unstubAllGlobals());

function browserWith(onDevice?: string) {
  vi.stubGlobal("webkitSpeechRecognition", Object.assign(class {}, { available: onDevice && (async () => onDevice) }));
}

test("speech leaves the device only where the school allows it", async () => {
  for (const onDevice of [undefined, "downloadable", "unavailable"]) {
    browserWith(onDevice);
    expect(await recogniserFor("en", false)).toBeUndefined();
    expect(await recogniserFor("en", true)).toMatchObject({ processLocally: false });
  }
});

test("a recogniser on the device is always preferred", async () => {
  browserWith("available");
  for (const remote of [false, true]) expect(await recogniserFor("en", remote)).toMatchObject({ processLocally: true });
});

test("only a voice on the device speaks", () => {
  const voices = [
    { lang: "en-GB", localService: false },
    { lang: "en-US", localService: true },
    { lang: "es-ES", localService: false },
  ];
  vi.stubGlobal("speechSynthesis", { getVoices: () => voices });
  expect([voiceFor("en-GB"), voiceFor("es-ES")]).toEqual([voices[1], undefined]);
});

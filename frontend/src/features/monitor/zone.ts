/** What the clocks of a time zone show at a moment, as a datetime-local input holds it. */
export function toWallClock(moment: string | number, timeZone: string): string {
  return new Date(moment).toLocaleString("sv-SE", { timeZone }).replace(" ", "T").slice(0, 16);
}

/** The moment at which the clocks of a time zone show a time. */
export function fromWallClock(shown: string, timeZone: string): string {
  const wanted = Date.parse(`${shown}Z`);
  const closer = (guess: number) => guess + wanted - Date.parse(`${toWallClock(guess, timeZone)}Z`);
  // The second step is for a first guess on the other side of a change of the clocks.
  return new Date(closer(closer(wanted))).toISOString();
}

import { useEffect, useState, useSyncExternalStore } from "react";
import { AttemptSession } from "./session";

/** Follows an attempt for as long as the player is open. */
export function useAttempt(id: number) {
  const [session] = useState(() => new AttemptSession(id));
  useEffect(() => session.open(), [session]);
  return { session, view: useSyncExternalStore(session.subscribe, () => session.view) };
}

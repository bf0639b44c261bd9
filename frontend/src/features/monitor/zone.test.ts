import { expect, test } from "vitest";
import { fromWallClock, toWallClock } from "./zone";

test.each([
  ["2027-01-04T09:00", "Asia/Kolkata", "2027-01-04T03:30:00.000Z"],
  ["2027-03-14T03:30", "America/New_York", "2027-03-14T07:30:00.000Z"],
  ["2027-03-28T00:30", "Europe/Berlin", "2027-03-27T23:30:00.000Z"],
  ["2027-04-04T00:00", "Pacific/Auckland", "2027-04-03T11:00:00.000Z"],
])("%s in %s", (shown, zone, moment) => {
  expect(fromWallClock(shown, zone)).toBe(moment);
  expect(toWallClock(moment, zone)).toBe(shown);
});

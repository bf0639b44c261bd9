import { Server } from "./server";

/** Builds the sample school once, for each test to copy. */
export default async function buildSample(): Promise<() => Promise<void>> {
  const server = new Server("demo");
  await server.start();
  await server.kill();
  process.env.SAMPLE_DATA = server.data;
  return () => server.remove();
}

import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const binary = fileURLToPath(new URL("../../ogive", import.meta.url));

/** The real binary, on a free port, with a database of its own. */
export class Server {
  url = "";
  /** What it has printed, such as the set-up link. */
  output = "";
  readonly data = mkdtempSync(join(tmpdir(), "ogive-e2e-"));
  private process?: ChildProcess;

  constructor(private readonly command: "serve" | "demo") {
    if (command === "demo" && process.env.SAMPLE_DATA) cpSync(process.env.SAMPLE_DATA, this.data, { recursive: true });
  }

  async start(): Promise<void> {
    const address = this.url ? new URL(this.url).host : "127.0.0.1:0";
    const child = spawn(binary, [this.command, "--addr", address, "--data", this.data], {
      env: { PATH: process.env.PATH },
      stdio: ["ignore", "pipe", "pipe"],
    });
    this.process = child;
    this.output = "";
    this.url = await new Promise((resolve, reject) => {
      const read = (chunk: Buffer) => {
        this.output += chunk;
        const url = this.output.match(/ at (http:\S+)\n/)?.[1];
        if (url) resolve(url);
      };
      child.stdout.on("data", read);
      child.stderr.on("data", read);
      child.on("error", reject);
      child.on("exit", () => reject(new Error(this.output)));
    });
  }

  /** Ends the process without warning, as a power cut would. */
  async kill(): Promise<void> {
    if (this.process?.kill("SIGKILL")) await once(this.process, "exit");
    this.process = undefined;
  }

  async remove(): Promise<void> {
    await this.kill();
    rmSync(this.data, { recursive: true });
  }
}

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import type { LaunchOptions } from "@playwright/test";

const program = process.env.WHEREIN_PROGRAM ?? join(import.meta.dirname, "../../build/release/bin/wherein");

/** $CHROMIUM, else `chromium` on the PATH, else Playwright's own. */
export const chromiumOptions: LaunchOptions = {
  executablePath:
    process.env.CHROMIUM ??
    process.env.PATH?.split(delimiter)
      .map((folder) => join(folder, "chromium"))
      .find((file) => existsSync(file)),
};

export function wherein(library: string, ...command: string[]): string {
  return execFileSync(program, [...command, "--library", library], { encoding: "utf8", stdio: "pipe" });
}

export type Served = { url: string; stop: () => Promise<unknown> };

/** `command` is `serve`, or `demo --serve`. */
export async function serve(library: string, command = ["serve"]): Promise<Served> {
  const server = spawn(program, [...command, "--port", "0", "--json", "--library", library], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const ended = once(server, "exit");
  const stop = () => {
    server.kill();
    return ended;
  };
  for await (const line of createInterface(server.stdout)) {
    const { url } = JSON.parse(line);
    if (url) return { url, stop };
  }
  throw new Error(`${program} ${command.join(" ")} did not start`);
}

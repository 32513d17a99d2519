// A fresh Python for a student's code, cut off from the site: no cookies, no storage, no network.
import { type Remote, transfer, wrap } from "comlink";
import { catalogue } from "../catalogue";
import { textOf, workerAddress } from "../runtime/bytes";
import { download, watchBoot } from "../runtime/download";
import { WHOLE } from "../runtime/files";
import type { SandboxApi } from "./sandbox-worker";

const POLICY = "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval' data:; worker-src data:";
const LONGEST_RECORD = 2 ** 26;

export interface Observation {
  /** What the code did, for the judge. It is cut short if Python died or was stopped. */
  record: string;
  wasStopped: boolean;
}

export interface Sandbox {
  /** Code that outlasts `seconds` and the grace after them, or that kills Python, ends the sandbox. */
  observe(source: string, modules: Record<string, string>, plan: string, seconds: number): Promise<Observation>;
  alive(): boolean;
  end(): void;
}

export async function startSandbox(hurry = false): Promise<Sandbox> {
  const { sandbox, frame: script, ...files } = await download(...WHOLE, "sandbox", "frame");
  const frame = Object.assign(document.createElement("iframe"), { hidden: true });
  frame.sandbox.add("allow-scripts");
  frame.srcdoc = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>${textOf(script)}</script>`;
  const calls = new MessageChannel();
  const remote: Remote<SandboxApi> = wrap(calls.port1);
  const ended = new AbortController();
  const crashed = new Promise<never>((_, reject) => {
    const hear = ({ source }: MessageEvent) =>
      source === frame.contentWindow && reject(new Error("The worker crashed"));
    addEventListener("message", hear, { signal: ended.signal });
  });
  const end = () => {
    ended.abort();
    frame.remove();
    calls.port1.close();
  };

  const start = async () => {
    await new Promise((loaded) => {
      frame.onload = loaded;
      document.body.append(frame);
    });
    frame.contentWindow?.postMessage(workerAddress(sandbox, "sandbox.js"), "*", [calls.port2]);
    await Promise.race([remote.start(files, hurry), crashed]);
  };
  try {
    await watchBoot(start());
  } catch (error) {
    end();
    throw error;
  }
  return {
    end,
    alive: () => !ended.signal.aborted,
    observe: (source, modules, plan, seconds) =>
      new Promise((resolve) => {
        const { port1, port2 } = new MessageChannel();
        let record = "";
        const finish = (wasStopped: boolean) => {
          clearTimeout(timer);
          port1.close();
          resolve({ record, wasStopped });
        };
        const giveUp = (wasStopped: boolean) => {
          finish(wasStopped);
          end();
        };
        const timer = setTimeout(() => giveUp(true), (seconds + catalogue.exercise.grace) * 1000);
        port1.onmessage = ({ data }) => {
          if (data === null) finish(false);
          else if (record.length < LONGEST_RECORD) record += `${data}\n`;
        };
        const running = remote.observe(source, JSON.stringify(modules), plan, transfer(port2, [port2]));
        // Parts that were sent before a crash may still be on their way.
        Promise.race([running, crashed]).catch(() => setTimeout(() => giveUp(false), 250));
      }),
  };
}

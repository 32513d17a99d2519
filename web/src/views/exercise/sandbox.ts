// A fresh Python for a student's code, cut off from the site: no cookies, no storage, no network.
import { type Remote, transfer, wrap } from "comlink";
import { textOf, workerAddress } from "../../runtime/bytes";
import { download, watchBoot } from "../../runtime/download";
import { WHOLE } from "../../runtime/files";
import type { SandboxApi } from "./sandbox-worker";

const POLICY = "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval' data:; worker-src data:";

export interface Sandbox {
  /** What the code did, as JSON for the judge. Rejects if Python dies, and never settles after `end`. */
  observe(code: string, onPrint: (text: string) => void): Promise<string>;
  end(): void;
}

export async function startSandbox(): Promise<Sandbox> {
  const { sandbox, frame: script, ...files } = await download(...WHOLE, "sandbox", "frame");
  const frame = Object.assign(document.createElement("iframe"), { hidden: true });
  frame.sandbox.add("allow-scripts");
  frame.srcdoc = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>${textOf(script)}</script>`;
  const [calls, printed] = [new MessageChannel(), new MessageChannel()];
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
    printed.port1.close();
  };

  const start = async () => {
    await new Promise((loaded) => {
      frame.onload = loaded;
      document.body.append(frame);
    });
    frame.contentWindow?.postMessage(workerAddress(sandbox, "sandbox.js"), "*", [calls.port2]);
    await Promise.race([remote.start(files), crashed]);
  };
  try {
    await watchBoot(start());
  } catch (error) {
    end();
    throw error;
  }
  return {
    end,
    observe(code, onPrint) {
      printed.port1.onmessage = ({ data }) => onPrint(`${data}`);
      return Promise.race([remote.observe(code, transfer(printed.port2, [printed.port2])), crashed]);
    },
  };
}

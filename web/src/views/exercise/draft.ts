// The student's code, kept in the browser where that is allowed. Replacing it never loses it.
import type { Handout } from "../../report";

const KEY = "initlab.exercise";

interface Stored {
  version: 1;
  code: string;
  /** Code that was replaced by a file, a link or the starter, newest first. */
  earlier: string[];
  /** How many hints are open. */
  hints: number;
}

export class Draft {
  readonly key: string;
  storageWorks = true;
  private stored: Stored;

  /** Each function has a draft of its own, so that two courses on one host do not share theirs. */
  constructor(
    private readonly handout: Pick<Handout, "function" | "starter">,
    starter: string,
  ) {
    this.key = handout.function === "init_weights" ? KEY : `${KEY}.${handout.function}`;
    this.stored = { version: 1, code: starter, earlier: [], hints: 0 };
    this.load();
  }

  get now(): Readonly<Stored> {
    return this.stored;
  }

  load(): void {
    try {
      const { code, earlier, hints } = JSON.parse(localStorage.getItem(this.key) ?? "{}") ?? {};
      if (typeof code !== "string") return;
      this.stored = { version: 1, code, earlier: Array.isArray(earlier) ? earlier : [], hints: Number(hints) || 0 };
    } catch (error) {
      this.storageWorks = error instanceof SyntaxError;
    }
  }

  set(patch: Partial<Stored>): void {
    this.stored = { ...this.stored, ...patch };
    try {
      localStorage.setItem(this.key, JSON.stringify(this.stored));
      this.storageWorks = true;
    } catch {
      this.storageWorks = false;
    }
  }

  /** Whether the student has written anything in this code. */
  readonly isWork = (code: string): boolean =>
    code.trim() !== "" && !Object.values(this.handout.starter).includes(code);

  replace(text: string): void {
    const code = withUnixLines(text);
    const earlier = [...new Set([this.now.code, ...this.now.earlier])];
    this.set({ code, earlier: earlier.filter((old) => old !== code && this.isWork(old)) });
  }

  /** The current code goes to the back of the queue, so pressing again and again visits every version. */
  bringBack(): void {
    const [code, ...rest] = this.now.earlier;
    if (code !== undefined) this.set({ code, earlier: [...rest, this.now.code].filter(this.isWork) });
  }
}

export const withUnixLines = (code: string): string => code.replace(/\r\n?/g, "\n");

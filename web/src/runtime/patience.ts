// How long the lab waits, in ms.

/** For the page's script, before it says that loading is slow. */
export const SLOW = 4000;
/** Without a byte, before a download counts as failed. */
export const STALL = 20_000;
/** For a Python that has its files to start. */
export const BOOT = 60_000;

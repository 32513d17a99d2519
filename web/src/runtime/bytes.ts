// The runtime's files travel as plain bytes: in a worker without an origin, WebKit can read no Blob.
export type Bytes = Uint8Array<ArrayBuffer>;

export const textOf = (bytes: Bytes): string => new TextDecoder().decode(bytes);

/**
 * A data: URL is the one kind of script address that works in a sandboxed frame in every browser. The name
 * keeps the whole address out of stack traces.
 */
export function scriptAddress(script: Bytes, name: string): string {
  return `data:text/javascript;charset=utf-8,${encodeURIComponent(`${textOf(script)}\n//# sourceURL=${name}`)}`;
}

/**
 * Pyodide avoids a crash in older iOS, and knows an iPad that calls itself a Mac by its touch points. A worker
 * is not told those, so its script begins by setting them.
 */
export function workerAddress(script: Bytes, name: string): string {
  const touch = `Object.defineProperty(navigator,"maxTouchPoints",{value:${navigator.maxTouchPoints}});`;
  return scriptAddress(script, name).replace(",", `,${touch}`);
}

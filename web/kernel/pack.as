// Copies a part of a matrix into the order in which tiles.as reads it, whatever its strides. Those are in bytes.
export const STRIP: i32 = 6; // rows in a strip of A
export const TILE: i32 = 4; // columns in a tile of C
export const PANEL: i32 = 16; // columns in a panel of B
export const ENTRY: i32 = 12; // bytes in a list of A's values: the value, and where its row of the panel is

/**
 * Interleaves `lines` rows of A or columns of B, padded with zeros to `width` of them. Gives a sum of the values,
 * which is finite only if they all are.
 */
export function pack(
  to: usize, width: i32, from: usize, lines: i32, lineStride: i32, depth: i32, depthStride: i32
): f64 {
  let sum = f64x2.splat(0);
  if (lines < width) memory.fill(to, 0, depth * width * 8);
  const whole = lines & ~3;
  for (const end = to + depth * width * 8; to < end; to += width * 8, from += depthStride) {
    let at = from, i = 0;
    for (; i < whole; i += 4, at += 4 * lineStride) {
      const first = pair(at, lineStride), second = pair(at + 2 * lineStride, lineStride);
      v128.store(to + i * 8, first);
      v128.store(to + i * 8, second, 16);
      sum = f64x2.add(sum, f64x2.add(first, second));
    }
    for (; i < lines; i++, at += lineStride) {
      store<f64>(to + i * 8, load<f64>(at));
      sum = f64x2.add(sum, v128.load64_zero(at));
    }
  }
  return f64x2.extract_lane(sum, 0) + f64x2.extract_lane(sum, 1);
}

@inline
function pair(at: usize, stride: i32): v128 {
  return v128.load64_lane(at + stride, v128.load64_zero(at), 1);
}

/** Lists the values of one row of A that are not zero, padded to an even number. Gives the list's end. */
export function listNonzero(to: usize, from: usize, depth: i32, depthStride: i32, panel: usize): usize {
  const start = to, end = panel + depth * PANEL * 8;
  for (let row = panel; row < end; row += PANEL * 8, from += depthStride) {
    // A zero is written too, and then written over: a branch would be mispredicted half of the time.
    const bits = load<u64>(from);
    store<u64>(to, bits);
    store<usize>(to, row, 8);
    to += select<usize>(ENTRY, 0, bits << 1 != 0);
  }
  store<f64>(to, 0);
  store<usize>(to, panel, 8);
  return to + (to - start) % (2 * ENTRY);
}

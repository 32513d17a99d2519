// The two passes over a contiguous float64 vector that a summary needs. numerics/kernel.py has each in NumPy.
import { NumpyArray } from "./array";

const BLOCK: usize = 4096 * 8; // bytes summed apart, so that rounding does not build up over millions of values

/** Writes the least and the greatest value to `out`: both NaN if any value is. There is at least one. */
export function extremes(values: NumpyArray, out: NumpyArray): void {
  const last = values.data + (load<usize>(values.shape) - 1) * 8;
  let low = v128.load64_splat(last), high = low, nan = f64x2.ne(low, low);
  for (let at = values.data; at < last; at += 32) {
    // Two pairs at a time halve the chain of comparisons. At the end they may overlap.
    const first = v128.load(at), second = v128.load(min(at + 16, last - 8));
    low = f64x2.pmin(low, f64x2.pmin(first, second));
    high = f64x2.pmax(high, f64x2.pmax(first, second));
    nan = v128.or(nan, v128.or(f64x2.ne(first, first), f64x2.ne(second, second)));
  }
  const spoilt = v128.any_true(nan);
  store<f64>(out.data, spoilt ? NaN : min(f64x2.extract_lane(low, 0), f64x2.extract_lane(low, 1)));
  store<f64>(out.data, spoilt ? NaN : max(f64x2.extract_lane(high, 0), f64x2.extract_lane(high, 1)), 8);
}

const ROUNDER: f64 = 4503599627370496; // 2^52: added to a whole number, it leaves that number in the low bits

/**
 * Counts each position, (value − low) · scale, in the 32-bit `counts`. Writes the sum of the distances,
 * (value − origin) · scale, the sum of their squares and the number of zeros to `out`.
 */
export function tally(values: NumpyArray, low: f64, scale: f64, origin: f64, counts: NumpyArray, out: NumpyArray): void {
  const end = values.data + load<usize>(values.shape) * 8;
  const bins = counts.data, lastBin = load<u32>(counts.shape) - 1;
  const lows = f64x2.splat(low), scales = f64x2.splat(scale), origins = f64x2.splat(origin);
  const zero = f64x2.splat(0), rounder = f64x2.splat(ROUNDER);
  let total: f64 = 0, squares: f64 = 0, zeros = i64x2.splat(0), at = values.data;
  while (end - at >= 16) {
    let blockTotal = zero, blockSquares = zero;
    for (const stop = at + min(BLOCK, (end - at) & ~15); at < stop; at += 16) {
      const pair = v128.load(at), distance = f64x2.mul(f64x2.sub(pair, origins), scales);
      const indices = f64x2.add(f64x2.floor(f64x2.mul(f64x2.sub(pair, lows), scales)), rounder);
      count(bins, i32x4.extract_lane(indices, 0), lastBin);
      count(bins, i32x4.extract_lane(indices, 2), lastBin);
      blockTotal = f64x2.add(blockTotal, distance);
      blockSquares = f64x2.add(blockSquares, f64x2.mul(distance, distance));
      zeros = i64x2.sub(zeros, f64x2.eq(pair, zero)); // true is −1
    }
    total += f64x2.extract_lane(blockTotal, 0) + f64x2.extract_lane(blockTotal, 1);
    squares += f64x2.extract_lane(blockSquares, 0) + f64x2.extract_lane(blockSquares, 1);
  }
  let zeroCount = i64x2.extract_lane(zeros, 0) + i64x2.extract_lane(zeros, 1);
  if (at < end) {
    const value = load<f64>(at), distance = (value - origin) * scale;
    count(bins, <u32>((value - low) * scale), lastBin);
    total += distance;
    squares += distance * distance;
    zeroCount += i64(value == 0);
  }
  store<f64>(out.data, total);
  store<f64>(out.data, squares, 8);
  store<f64>(out.data, <f64>zeroCount, 16);
}

@inline
function count(bins: usize, index: u32, lastBin: u32): void {
  const bin = bins + min(index, lastBin) * 4;
  store<i32>(bin, load<i32>(bin) + 1);
}

// Passes over contiguous float64 arrays of one size. numerics/kernel.py has each in NumPy.
import { NumpyArray } from "./array";

/** The ramp or the step of two values. Only what is at most 0 is cleared, so a NaN stays. */
@inline
function rectified(pair: v128, toOne: bool): v128 {
  const zero = f64x2.splat(0), kept = v128.andnot(pair, f64x2.le(pair, zero));
  return toOne ? v128.bitselect(f64x2.splat(1), kept, f64x2.gt(pair, zero)) : kept;
}

@inline
function rectify(from: usize, to: usize, size: usize, toOne: bool): void {
  const end = (size & ~1) * 8;
  for (let at: usize = 0; at < end; at += 16) v128.store(to + at, rectified(v128.load(from + at), toOne));
  if (size & 1) v128.store64_lane(to + end, rectified(v128.load64_zero(from + end), toOne), 0);
}

export function ramp(values: NumpyArray, out: NumpyArray, size: usize): void {
  rectify(values.data, out.data, size, false);
}

export function step(values: NumpyArray, out: NumpyArray, size: usize): void {
  rectify(values.data, out.data, size, true);
}

/** y = keep · y + add · x */
export function blend(y: NumpyArray, keep: f64, x: NumpyArray, add: f64, size: usize): void {
  const to = y.data, from = x.data, end = (size & ~1) * 8, keeps = f64x2.splat(keep), adds = f64x2.splat(add);
  for (let at: usize = 0; at < end; at += 16) {
    v128.store(to + at, f64x2.add(f64x2.mul(keeps, v128.load(to + at)), f64x2.mul(adds, v128.load(from + at))));
  }
  if (size & 1) store<f64>(to + end, keep * load<f64>(to + end) + add * load<f64>(from + end));
}

@inline
function addTo(to: usize, from: usize, size: usize): void {
  const end = (size & ~1) * 8;
  for (let at: usize = 0; at < end; at += 16) v128.store(to + at, f64x2.add(v128.load(to + at), v128.load(from + at)));
  if (size & 1) store<f64>(to + end, load<f64>(to + end) + load<f64>(from + end));
}

export function add_to_rows(matrix: NumpyArray, row: NumpyArray): void {
  const rows = matrix.rows, size = matrix.columns;
  for (let i = 0; i < rows; i++) addTo(matrix.data + i * size * 8, row.data, size);
}

export function sum_of_rows(matrix: NumpyArray, out: NumpyArray): void {
  const rows = matrix.rows, size = matrix.columns;
  memory.fill(out.data, 0, size * 8);
  for (let i = 0; i < rows; i++) addTo(out.data, matrix.data + i * size * 8, size);
}

import type { Selection } from "../charts/layer";
import type { Band, Grid, Report } from "../report";

/** All that Explore's figures are drawn from. `grids` is by run and then by layer. */
export interface Scene extends Selection {
  report: Report;
  grids?: Grid[][];
  bands?: Band[];
}

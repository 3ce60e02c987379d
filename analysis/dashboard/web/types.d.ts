// The shapes that the modules' JSDoc refers to. Only the type checker reads this file.

declare const Chart: typeof import("chart.js").Chart;

interface Column {
  name: string;
  description: string;
  level: "run" | "model" | "scenario" | "trace";
  better: "neither" | "higher" | "lower";
  unit: "text" | "number" | "big_count" | "flag" | "share" | "milliseconds" | "bytes";
  /** Of a flag: what 0 and what 1 mean. */
  cases?: [string, string];
}

interface Run {
  Model: string;
  Scenario: string;
  Algorithm: string;
  Iteration: number;
  State: string;
  Constrained: number;
  RunId: string;
  [column: string]: string | number | null;
}

type Fic = Record<string, string>;

interface Details {
  run: string;
  real: Fic[];
  real_count: number | null;
  found: Fic[];
  found_count: number | null;
  dialogue: { head: string; omitted: number | null; tail: string };
  log: string;
}

/** The scores of a run's answers, from each number of tests on. Its own hold from `end`. */
interface Steps {
  tests: number[];
  ValidFScore: number[];
  FScore: number[];
  end: number;
}

interface Parameter {
  name: string;
  values: string[];
}

/** What `caffeine analysis export --format json` writes. */
interface Export {
  caffeine: string;
  defaults: { baseline: string | null; failed: "skip" | "zero" };
  study: { runs: number; missing: number; missing_by_algorithm: Record<string, number> };
  columns: Column[];
  rows: Run[];
  curves: (Steps | null)[];
  details: Details[];
  models: { name: string; parameters: Parameter[] }[];
}

interface Progress {
  running: boolean;
  done: number;
  total: number;
  revision: string;
}

/** What is known of `caffeine serve`. */
interface Contact {
  progress?: Progress;
  /** The export in hand is that of the progress's revision. */
  isCurrent: boolean;
  /** Why the page cannot follow the database, if it cannot. */
  trouble: string;
}

/** One scenario in one constraint mode. */
interface ScenarioRuns {
  /** Any of its runs, for what they have in common. */
  sample: Run;
  runs: Map<string, Run[]>;
}

/** The export, indexed. */
interface Study extends Export {
  algorithms: string[];
  modes: number[];
  scenarios: ScenarioRuns[];
  column: Map<string, Column>;
  /** The columns that hold numbers, other than provenance. */
  metrics: Column[];
  curveOf: Map<Run, Steps | null>;
  unscored: number;
}

type Maybe = number | null;

/** What the filters leave of a study. */
interface View {
  study: Study;
  algorithms: string[];
  modes: number[];
  metric: Column;
  /** What is ranked by unless the reader chooses. */
  usualQuality: Column;
  baseline: string;
  completedOnly: boolean;
  /** What the tests of significance count as one observation. */
  /** Empty for the model wherever there are enough for a test. */
  unit: Ranking["unit"] | "";
  /** All that pass the filters. */
  chosen: ScenarioRuns[];
  /** Those of them in which every algorithm of their mode has a say. */
  scenarios: ScenarioRuns[];
  /**
   * An algorithm's mean over iterations, for each of `scenarios`, or for each of those of one mode.
   * It is missing wherever that of another algorithm is.
   */
  values: (algorithm: string, metric: Column, mode?: number) => Maybe[];
  /** For each scenario, whatever the other algorithms have there. */
  ownValues: (algorithm: string, metric: Column) => Maybe[];
}

interface Mark {
  x: number;
  y: number;
  label: string;
  /** The title of the list of its runs, from `leadTo`. */
  lead: string;
  /** Of its shape, in pixels. With 0 it has none. */
  radius?: number;
}

interface Panel {
  id: string;
  title: string;
  wide?: boolean;
  controls?: (view: View) => Node[];
  /** With no nodes, the panel is hidden. */
  draw: (view: View) => Node[];
}

/** Mean ranks and supported differences in one constraint mode. */
interface Ranking {
  unit: "scenario" | "model";
  units: number;
  /** With fewer, no difference can be supported. */
  unitsNeeded: number;
  p: number;
  /** Best first. */
  places: { algorithm: string; meanRank: number; beats: Set<string> }[];
}

interface Cell {
  content: string | Node;
  /** For sorting. */
  value: string | Maybe;
  /** For CSV, at full precision: one for each of the heading's `fields`. Default: `value`. */
  exact?: (string | Maybe)[];
}

interface Heading {
  text: string;
  group?: string;
  /** In place of the text. */
  content?: Node;
  below?: Node;
  foot?: string | Node;
  hint?: string;
  fields?: string[];
  isText?: boolean;
  /** It names the rows, and stays in view while they scroll. */
  isName?: boolean;
  /** The first click sorts from high to low. */
  descending?: boolean;
}

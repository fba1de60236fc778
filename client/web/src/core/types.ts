// The server's JSON. `npm run lint` generates the types of protocol/schema.json, and the rest are
// made of those. A definition with `allOf` that no other refers to needs a `title` to be generated whole.
import type * as schema from "../../generated/schema";

export type * from "../../generated/schema";

export type Task = schema.Manifest & { statement: string; statement_closed: boolean; statements: schema.Statement[] } & Partial<schema.PackageTask>;

// It has a report once it has been judged.
export type Attempt = schema.Attempt & Partial<schema.Report>;

export type RankedAttempt = schema.ContestAttempts["attempts"][number];

// A spectator has no score and no cells.
export interface ContestStatus extends schema.Contest {
  score?: number;
  solved?: number;
  penalty?: number;
  with_upsolved?: number;
  tasks: (schema.ContestTask & Partial<schema.Cell>)[];
}

// What only an organiser is told of a contest.
export type OrganiserFields = Required<Pick<schema.Contest, "freezes_at" | "warnings" | "clock">>;

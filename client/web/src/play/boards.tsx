// Each task's board. Any other task is played by typed commands.
import { cardsBoard } from "../tasks/cards/board";
import { dashedLineBoard } from "../tasks/dashed-line/board";
import { triangulationBoard } from "../tasks/triangulation/board";
import type { TaskBoard } from "./board";
import { CommandBox } from "./command_box";

const boards = new Map<string, TaskBoard>([
  ["triangulation", triangulationBoard],
  ["cards", cardsBoard],
  ["dashed-line", dashedLineBoard],
]);

const plainBoard: TaskBoard = {
  introduction: "Type the calls that your program would make, and see what the judge answers.",
  params: {},
  Board: (props) => (
    <>
      <p>
        <code>
          {props.turn.function}({props.turn.args.map((arg) => JSON.stringify(arg)).join(", ")})
        </code>{" "}
        {props.role.entry.summary}
      </p>
      {props.isActive && <CommandBox {...props} finish="Return" />}
    </>
  ),
};

export function boardFor(task: string): TaskBoard {
  return boards.get(task) ?? plainBoard;
}

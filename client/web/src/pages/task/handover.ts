// An attempt's source, on its way from the attempt's page to the task's.
import { login } from "../../core/identity";
import type { Complaint, SourceText } from "../../editor/problems";

export interface Handover extends SourceText {
  task: string;
  hasOwnMain: boolean;
  complaint?: Complaint;
  // Otherwise she has only looked at the attempt, and it may be what the editor holds anyway.
  isToOpen: boolean;
}

let waiting: { token?: string; handover: Handover } | undefined;

export function handOver(handover: Handover): void {
  waiting = { token: login.value?.token, handover };
}

export function takeHandover(task: string): Handover | undefined {
  const taken = waiting;
  waiting = undefined;
  return taken?.token === login.value?.token && taken?.handover.task === task ? taken.handover : undefined;
}

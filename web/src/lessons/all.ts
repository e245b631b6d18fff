import { BISHOPS } from "./Bishops";
import { BOMBS } from "./Bombs";
import { GRID } from "./Grid";
import { REVERSALS } from "./Reversals";
import type { LessonSpec } from "./spec";
import { STRINGS } from "./Strings";

export const LESSONS: LessonSpec[] = [BISHOPS, STRINGS, REVERSALS, GRID, BOMBS];

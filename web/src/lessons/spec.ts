import type { FunctionComponent } from "preact";
import type { Fields } from "../engine/protocol";
import type { FieldSpec } from "../parts/Field";

export interface PlayProps<Scene> {
  scene: Scene;
  moves: string[];
  onMove: (move: string) => void;
}

export interface WhyProps<Scene, Marks> {
  scene: Scene;
  marks: Marks;
}

export interface LessonSpec<Scene = never, Marks = never> {
  name: string;
  title: string;
  teaser: string;
  idea: string;
  puzzle: string;
  howToPlay: string;
  source: string;
  setup: FieldSpec[];
  Play: FunctionComponent<PlayProps<Scene>>;
  Why: FunctionComponent<WhyProps<Scene, Marks>>;
  /** The form of Explore that asks the same, for an input of any size. */
  explore: (fields: Fields) => [ask: string, fields: Fields];
}

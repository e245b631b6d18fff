import { Icon } from "../parts/Icon";

interface Props {
  /** What one is called, such as "Step". */
  noun: string;
  index: number;
  count: number;
  text: string;
  onGo: (index: number) => void;
}

/** The text of one step, below buttons that stay put while it changes. */
export function Stepper({ noun, index, count, text, onGo }: Props) {
  const goTo = (target: number) => () => target >= 0 && target < count && onGo(target);
  return (
    <div class="stepper" role="group" aria-label={`${noun}s`}>
      <div class="actions">
        <button aria-disabled={index === 0} onClick={goTo(index - 1)}>
          <Icon name="left" /> Back
        </button>
        <button class="primary" aria-disabled={index === count - 1} onClick={goTo(index + 1)}>
          Next <Icon name="next" />
        </button>
        <span class="count">
          {noun} {index + 1} of {count}
        </span>
      </div>
      <input
        type="range"
        aria-label={noun}
        min={1}
        max={count}
        value={index + 1}
        onInput={(event) => onGo(event.currentTarget.valueAsNumber - 1)}
      />
      <p class="step" aria-live="polite">
        {text}
      </p>
    </div>
  );
}

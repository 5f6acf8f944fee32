import { Star } from "lucide-react";
import { useId } from "react";
import { topRating } from "../fields";
import { Clear } from "./choices";
import type { ControlProps } from "./control";
import { useStrings } from "./strings";

/** More are numbered, since nobody counts ten stars. */
const MOST_STARS = 7;

export function RatingInput(props: ControlProps) {
  const { field, value, onChange, aria } = props;
  const t = useStrings();
  const name = useId();
  const top = topRating(field);
  const starred = top <= MOST_STARS;
  return (
    <div {...aria} role="radiogroup" className="datum-rating">
      {Array.from({ length: top }, (_, index) => index + 1).map((score) => (
        <label
          key={score}
          className={starred ? "datum-star" : "datum-score"}
          data-lit={starred ? score <= Number(value) : score === value}
        >
          <input
            type="radio"
            name={name}
            aria-label={t.stars(score, top)}
            checked={value === score}
            onChange={() => onChange(score)}
          />
          {starred ? <Star aria-hidden /> : score}
        </label>
      ))}
      <Clear {...props} />
    </div>
  );
}

import { useCommonStrings } from "./strings";

/** `value` runs from 0 to 1. Without it the bar shows only that work is going on. */
export function Progress({ label, value }: { label: string; value?: number }) {
  const percent = value === undefined ? undefined : Math.round(value * 100);
  return (
    <div className="progress" role="progressbar" aria-label={label} aria-valuenow={percent}>
      <div style={percent === undefined ? undefined : { width: `${percent}%` }} />
    </div>
  );
}

export function Spinner() {
  return <span className="spinner" aria-hidden />;
}

/** Fills its parent while content loads, and stays invisible if that is quick. */
export function Loading() {
  return (
    <div className="loading" role="status" aria-label={useCommonStrings().loading}>
      <Spinner />
    </div>
  );
}

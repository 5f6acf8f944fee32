import { useStrings } from "../strings";

export function Legend() {
  const t = useStrings();
  return (
    <ul className="relations-legend muted small" aria-label={t.legend}>
      <li>
        {t.atOdds} <i data-key="valence" /> {t.inAccord}
      </li>
      {(["friction", "strength", "influence", "cluster"] as const).map((key) => (
        <li key={key}>
          <i data-key={key} /> {t[key]}
        </li>
      ))}
    </ul>
  );
}

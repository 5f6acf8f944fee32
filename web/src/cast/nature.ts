import type { Persona } from "../api/types";

/** What a card says of an agent. A persona in Markdown opens with headings, so its duties go first. */
export function natureOf({ persona, duties }: Persona): string {
  const opening = persona.slice(0, 600);
  const prose = opening.replace(/^#+ .*|^[->] |\*\*/gm, "").trim();
  const listed = duties.join(" · ");
  return prose === opening.trim() ? prose || listed : listed || prose;
}

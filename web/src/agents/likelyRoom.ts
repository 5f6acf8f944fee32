interface Candidate {
  id: string;
  cast: unknown[];
}

/** Where a new agent is wanted: an empty room, the one last cast into, or the only one. */
export function likelyRoom(open: Candidate[], lastCastId: string) {
  const room =
    open.find(({ cast }) => !cast.length) ??
    open.find(({ id }) => id === lastCastId || open.length === 1);
  return room?.id ?? "";
}

import { lazy, Suspense } from "react";
import { useRights } from "../chat/session";
import type { StalenessProps } from "../history/Staleness";
import { useStore } from "../lib/store";

const Staleness = lazy(() => import("../history/Staleness"));

/** Tells editors what a newer schema changed, and offers the upgrade. Otherwise it is nothing. */
export function StaleBanner({ artifact, client }: StalenessProps) {
  const { build } = useRights();
  if (!useStore(client.snapshot)?.stale || !build) return null;
  return (
    <Suspense>
      <Staleness artifact={artifact} client={client} />
    </Suspense>
  );
}

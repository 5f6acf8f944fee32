import { Unplug } from "lucide-react";
import { Component, type ReactNode, Suspense } from "react";
import { Button, EmptyState, Loading } from "../ui";
import { useStrings } from "./strings";

/** Waits for a lazily loaded part, and keeps its failure from blanking the rest of the page. */
export class Boundary extends Component<{ children: ReactNode }, { failed: boolean }> {
  override state = { failed: false };

  static getDerivedStateFromError = () => ({ failed: true });

  override render() {
    return this.state.failed ? (
      <Failure />
    ) : (
      <Suspense fallback={<Loading />}>{this.props.children}</Suspense>
    );
  }
}

function Failure() {
  const t = useStrings();
  return (
    <EmptyState icon={Unplug} title={t.broken} text={t.brokenText}>
      <Button onClick={() => location.reload()}>{t.reload}</Button>
    </EmptyState>
  );
}

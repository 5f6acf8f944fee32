import { legible } from "../steps/legible";
import { useStrings } from "./strings";

const ANY_ARGUMENTS = " with any arguments";

/** What an "always" covers. The server's own words in it are put in the page's language. */
export function Scope({ scope }: { scope: string }) {
  const t = useStrings();
  const open = scope.endsWith(ANY_ARGUMENTS);
  return (
    <>
      <code style={{ whiteSpace: "pre-wrap" }}>
        {legible(open ? scope.slice(0, -ANY_ARGUMENTS.length) : scope)}
      </code>
      {open && t.anyArguments}
    </>
  );
}

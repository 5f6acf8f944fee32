import { Plus, X } from "lucide-react";
import { randomId } from "../lib/ids";
import { Button, IconButton, Input, useCommonStrings } from "../ui";
import { isAddress, type McpDraft } from "./draft";
import { useStrings } from "./formStrings";
import { SecretsField, VERBATIM } from "./SecretsField";

export function McpFields({
  servers,
  onChange,
}: {
  servers: McpDraft[];
  onChange(servers: McpDraft[]): void;
}) {
  const t = useStrings();
  const common = useCommonStrings();
  const set = (server: McpDraft, change: Partial<McpDraft>) =>
    onChange(servers.map((each) => (each === server ? { ...server, ...change } : each)));
  const add = () => onChange([...servers, { key: randomId(), name: "", target: "", secrets: [] }]);
  return (
    <fieldset className="agents-group">
      <legend>{t.mcp}</legend>
      {servers.map((server) => (
        <div key={server.key} className="card stack tight">
          <div className="row">
            <Input
              {...VERBATIM}
              required
              aria-label={t.mcpName}
              placeholder={t.mcpName}
              autoFocus={!server.name}
              // The server finds its saved secrets by this name.
              readOnly={server.secrets.some(({ saved }) => saved)}
              value={server.name}
              onChange={({ target }) => set(server, { name: target.value })}
            />
            <IconButton
              icon={X}
              label={common.remove}
              onClick={() => onChange(servers.filter((each) => each !== server))}
            />
          </div>
          <Input
            {...VERBATIM}
            required
            aria-label={t.mcpTarget}
            placeholder={t.mcpTarget}
            value={server.target}
            onChange={({ target }) => set(server, { target: target.value })}
          />
          <SecretsField
            of={isAddress(server.target) ? "headers" : "env"}
            rows={server.secrets}
            onChange={(secrets) => set(server, { secrets })}
          />
        </div>
      ))}
      <div>
        <Button size="small" icon={Plus} onClick={add}>
          {t.mcpAdd}
        </Button>
      </div>
    </fieldset>
  );
}

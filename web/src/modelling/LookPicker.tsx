import { Ban, Palette } from "lucide-react";
import { LOOKS } from "../data/looks";
import type { Look } from "../data/model";
import { Opener } from "../slides/pickers";
import { Button, IconButton, Input, Popover } from "../ui";
import { type Editable, live, setting } from "./editable";
import { useLookNames, useStrings } from "./strings";

const STYLES = Object.keys(LOOKS) as Look["style"][];
const EMOJI = ["🎉", "💍", "🍽️", "🎂", "📚", "🎓", "💬", "🌿"];
const EMOJI_CHARS = 16;

export function LookPicker({ look }: { look: Editable<Look> }) {
  const t = useStrings();
  const { style, accent, emoji } = look.value;
  return (
    <Popover trigger={(props) => <Opener icon={Palette} label={t.look} {...props} />}>
      {() => (
        <div className="modelling-look stack">
          <div className="modelling-swatches">
            {STYLES.map((each) => (
              <Swatch key={each} style={each} look={look} />
            ))}
          </div>
          <div className="row">
            <label className="row grow">
              <input
                type="color"
                value={accent || LOOKS[style].accent}
                onChange={({ target }) => live(look, "accent").onChange(target.value)}
              />
              {t.accent}
            </label>
            <Button
              size="small"
              variant="ghost"
              disabled={!accent}
              onClick={() => look.edit(setting({ accent: "" }))}
            >
              {t.ownAccent}
            </Button>
          </div>
          <div className="modelling-emoji">
            <Input
              aria-label={t.emoji}
              placeholder={t.emoji}
              maxLength={EMOJI_CHARS}
              value={emoji}
              onChange={({ target }) => live(look, "emoji").onChange(target.value)}
            />
            {EMOJI.map((each) => (
              <Button
                key={each}
                size="small"
                variant="ghost"
                className="icon-button"
                aria-pressed={each === emoji}
                onClick={() => look.edit(setting({ emoji: each }))}
              >
                {each}
              </Button>
            ))}
            <IconButton
              size="small"
              icon={Ban}
              label={t.noEmoji}
              disabled={!emoji}
              onClick={() => look.edit(setting({ emoji: "" }))}
            />
          </div>
        </div>
      )}
    </Popover>
  );
}

/** The sheet in small. A style comes with its own accent. */
function Swatch({ style, look }: { style: Look["style"]; look: Editable<Look> }) {
  const names = useLookNames();
  const { background, surface, text, accent, font } = LOOKS[style];
  const chosen = style === look.value.style;
  return (
    <button
      type="button"
      aria-pressed={chosen}
      onClick={() => chosen || look.edit(setting({ style, accent: "" }))}
    >
      <span aria-hidden style={{ background }}>
        <span style={{ background: surface, color: text, fontFamily: font }}>
          Aa
          <i style={{ background: (chosen && look.value.accent) || accent }} />
        </span>
      </span>
      {names[style]}
    </button>
  );
}

export interface Choice {
  /** What is written into the message, with its `@` or `/`. */
  insert: string;
  /** Other words that find it. */
  aliases?: string[];
}

export interface Completion<T> {
  /** Where the word being completed begins. */
  start: number;
  choices: T[];
}

/** The choices for the `@mention`, or the leading `/command`, that ends at the caret. */
export function complete<T extends Choice>(before: string, all: T[]): Completion<T> | undefined {
  const word = /^\/\S*$|(?<![\w.])@[^@\n]{0,40}$/.exec(before);
  if (!word) return undefined;
  const [sign, typed] = [word[0][0], word[0].slice(1).toLowerCase()];
  const fits = (name: string) => ` ${name.toLowerCase()}`.includes(` ${typed}`);
  const names = ({ insert, aliases = [] }: T) => [insert.slice(1), ...aliases];
  const leads = (choice: T) => names(choice).some((name) => name.toLowerCase().startsWith(typed));
  const choices = all
    .filter((choice) => choice.insert[0] === sign && names(choice).some(fits))
    .sort((a, b) => Number(leads(b)) - Number(leads(a)));
  return choices.length ? { start: word.index, choices } : undefined;
}

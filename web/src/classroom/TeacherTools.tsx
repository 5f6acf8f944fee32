import { ChevronDown, Hand, Mic, MicOff, RotateCcw, Users, X } from "lucide-react";
import { api } from "../api/client";
import { useSession } from "../chat/session";
import type { Lesson } from "../lesson/model";
import { Avatar, Badge, Button, IconButton, Menu, Popover, toast } from "../ui";
import { isPresenter, startPresenting, stopPresenting } from "./presenting";
import { type Learner, useHere, useResults } from "./results";
import { useStrings } from "./strings";
import { type Class, watchOf } from "./watch";

export function TeacherTools(props: { group: Class; classes: Class[]; lesson: Lesson }) {
  const { group, classes, lesson } = props;
  return (
    <>
      <Roll group={group} lesson={lesson} />
      <ClassMenu classes={classes} lesson={lesson} />
    </>
  );
}

interface ClassMenuProps {
  classes: Class[];
  lesson: Lesson;
  onStartOver?(): void;
}

/** Whom the lesson is being played to. */
export function ClassMenu({ classes, lesson, onStartOver }: ClassMenuProps) {
  const t = useStrings();
  const session = useSession();
  const taught = classes.find(isPresenter);
  const followers = classes.filter(({ pacing }) => pacing === "follow");
  if (followers.length === 0)
    return <IconButton size="small" icon={RotateCcw} label={t.startOver} onClick={onStartOver} />;
  return (
    <Menu
      trigger={(props) => (
        <Button
          size="small"
          variant="ghost"
          className="class-chooser"
          aria-label={taught && t.teaching(taught.name)}
          {...props}
        >
          <span className="truncate">{taught?.name ?? t.alone}</span>
          <ChevronDown />
        </Button>
      )}
      items={[
        {
          label: t.alone,
          description: t.aloneText,
          checked: !taught,
          onSelect: () => taught && stopPresenting(session, taught).catch(toast.error),
        },
        ...followers.map((group) => ({
          label: t.teachClass(group.name),
          checked: group === taught,
          onSelect: () =>
            group !== taught && startPresenting(session, group, lesson).catch(toast.error),
        })),
        onStartOver !== undefined && {
          label: t.startOver,
          description: t.startOverText,
          icon: RotateCcw,
          divided: true,
          onSelect: onStartOver,
        },
      ]}
    />
  );
}

/** Who is here, whose hand is up, and in a quiz, how many have finished. */
export function Roll({ group, lesson }: { group: Class; lesson: Lesson }) {
  const t = useStrings();
  const here = useHere();
  const learners = (useResults(group.id).data?.learners ?? []).filter(({ id }) => here.has(id));
  const queue = [...group.floor, ...group.hands].filter(({ id }) => here.has(id));
  const hands = group.hands.filter(({ id }) => here.has(id)).length;
  const others = learners.filter(({ id }) => !queue.some((each) => each.id === id));
  const scene = lesson.scenes.find(({ id }) => id === group.lead?.sceneId);
  const finished = ({ answers }: Learner) =>
    scene?.type === "quiz" && scene.questions.every(({ id }) => id in answers);
  return (
    <>
      {scene?.type === "quiz" && learners.length > 0 && (
        <span className="class-status small" role="status">
          {t.finished(learners.filter(finished).length, learners.length)}
        </span>
      )}
      <Popover
        trigger={(props) => (
          <Button
            size="small"
            variant={hands ? "primary" : "ghost"}
            icon={hands ? Hand : queue.length ? Mic : Users}
            aria-label={t.roll(learners.length, hands)}
            {...props}
          >
            {hands || learners.length}
          </Button>
        )}
      >
        {() => (
          <div className="class-roll">
            <p className="muted small">{t.roll(learners.length, hands)}</p>
            <ul className="stack tight">
              {[...queue, ...others].map((learner) => (
                <RollEntry key={learner.id} group={group} {...learner} />
              ))}
            </ul>
          </div>
        )}
      </Popover>
    </>
  );
}

function RollEntry({ group, id, name }: { group: Class; id: string; name: string }) {
  const t = useStrings();
  const { take } = watchOf(useSession());
  const speaks = group.floor.some((each) => each.id === id);
  const raised = group.hands.some((each) => each.id === id);
  const give = (given: boolean) => () =>
    api
      .put("/api/classes/{class_id}/learners/{learner_id}/floor", {
        path: { class_id: group.id, learner_id: id },
        body: { given },
      })
      .then(take, toast.error);
  return (
    <li className="row">
      <Avatar name={name} size={24} round />
      <span className="grow truncate">{name}</span>
      {raised && <Badge tone="warning">{t.handUp}</Badge>}
      {speaks && <Badge tone="success">{t.speaking}</Badge>}
      <IconButton
        size="small"
        icon={speaks ? MicOff : Mic}
        label={speaks ? t.takeFloor(name) : t.giveFloor(name)}
        onClick={give(!speaks)}
      />
      {raised && <IconButton size="small" icon={X} label={t.dismiss(name)} onClick={give(false)} />}
    </li>
  );
}

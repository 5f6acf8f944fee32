"""Models for tests: one that replies with the mock server's nonsense, edited by a script."""

from jsonpatch import apply_patch

from greenroom.models.llm import Profile
from greenroom.studio.vertical import Brief
from greenroom.verticals.slides import Slides
from tools.mock_llm import Sampler

SLIDES = Slides()


class Scripted:
    """`replies` holds, by schema name, the keys to put in place of the nonsense."""

    def __init__(self, *, small=False, items=3, **replies):
        self.profile = Profile(name="scripted", tools=False, small=small)
        self.items, self.replies, self.prompts, self.schemas = items, replies, [], []

    async def fill(self, schema, prompt, *, max_tokens=None, progress=None):
        shape = schema.model_json_schema()
        self.prompts.append(prompt)
        self.schemas.append(shape)
        reply = Sampler(shape, self.items).value(shape) | self.replies.get(schema.__name__, {})
        return schema.model_validate(reply)

    @property
    def texts(self):
        return ["\n".join([p.rules, *p.context, p.task]) for p in self.prompts]


async def generate(llm, text="ocean tides", **brief):
    brief = Brief(text=text, **brief)
    outline = deck = await SLIDES.outline(brief, llm)
    for part in SLIDES.parts(outline):
        deck = (await SLIDES.write_part(outline, part.id, brief, llm))(deck)
    return deck


def invoke(deck, op, **params):
    operation = SLIDES.manifest.operations[op]
    return operation.run(deck, operation.params.model_validate(params))


def edited(deck, patch):
    """The deck after a JSON patch, as the Studio would store it."""
    return SLIDES.settle(SLIDES.document.model_validate(apply_patch(deck.json_value(), patch)))


def element(slide, name):
    return next(e for e in slide.elements if e.id == name)


def pointer(deck, slide_id, name):
    slide = deck.slide(slide_id)
    return (
        f"/slides/{deck.slides.index(slide)}/elements/{slide.elements.index(element(slide, name))}"
    )


def shown(slide):
    texts = (e for e in slide.elements if e.type == "text")
    return "\n".join("".join(r.text for r in p.runs) for e in texts for p in e.paragraphs)

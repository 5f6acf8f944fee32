"""Every size, count and rate limit. `docs/limits.md` lists the same, and a test compares them."""

from dataclasses import dataclass

from greenroom.core.errors import TooLarge

MB = 2**20


@dataclass(frozen=True)
class Limit:
    most: int
    what: str
    """Completes "The limit is 100 …"."""

    def __str__(self) -> str:
        return f"The limit is {self.most:,} {self.what}."

    def check(self, amount: int) -> None:
        if amount > self.most:
            raise TooLarge("over_limit", str(self))


REQUEST_BYTES = Limit(32 * MB, "bytes in a request")
NAME_CHARS = Limit(200, "characters in a name")
MESSAGE_CHARS = Limit(100_000, "characters in a message")
REPLY_CHARS = Limit(200_000, "characters in an agent's reply")
PAGE_MESSAGES = Limit(500, "messages in a page")
INBOX_MESSAGES = Limit(100_000, "messages waiting in a room")
GUEST_POSTS = Limit(30, "messages a minute from a guest")
INVITED_PEOPLE = Limit(1_000, "people joining through one invitation")
STREAM_BACKLOG = Limit(5_000, "events waiting for a slow reader")
ROUND_TURNS = Limit(10, "turns in a round")
TOOL_STEPS = Limit(12, "model calls in one agent's turn")
TOOL_RESULT_CHARS = Limit(200_000, "characters in a tool's result")
CAST_AGENTS = Limit(200, "agents in a cast")
PERSONA_CHARS = Limit(50_000, "characters describing an agent")
UNIVERSE_BYTES = Limit(2 * MB, "bytes in a universe file")
UNIVERSE_NODES = Limit(200_000, "values in a universe file, with its aliases expanded")
NOTE_CHARS = Limit(2_000, "characters in a note")
AGENT_NOTES = Limit(200, "notes for an agent in a room")
SKILL_BYTES = Limit(MB // 4, "bytes in a SKILL.md")
SOURCE_BYTES = Limit(8 * MB, "bytes of source text for an artifact")
GENERATED_PARTS = Limit(30, "parts generated at once")
DOCUMENT_BYTES = Limit(16 * MB, "bytes in a document")
PATCH_OPERATIONS = Limit(2_000, "operations in a patch")
RENDERER_BYTES = Limit(4 * MB, "bytes in a renderer")
PICTURE_BYTES = Limit(20 * MB, "bytes in a picture")
PICTURE_PIXELS = Limit(64_000_000, "pixels in a picture")
DECK_SLIDES = Limit(500, "slides in a deck")
SLIDE_ELEMENTS = Limit(200, "elements on a slide")
ELEMENT_CHARS = Limit(20_000, "characters in an element")
TABLE_CELLS = Limit(2_000, "cells in a table or points in a chart")
MODEL_ATTEMPTS = Limit(3, "attempts at one model call")
RETRY_WAIT_SECONDS = Limit(60, "seconds of waiting before a retry")
SOURCE_FILE_BYTES = Limit(200 * MB, "bytes in a source file")
SOURCE_UNPACKED_BYTES = Limit(500 * MB, "bytes in a source file or a lesson's ZIP, unpacked")
SOURCE_PAGES = Limit(5_000, "pages in a source")
SOURCE_CHARS = Limit(30_000_000, "characters in a source")
BRIEF_SOURCES = Limit(20, "sources for one artifact")
VIDEO_BYTES = Limit(100 * MB, "bytes in a video or a recording")
LESSON_SCENES = Limit(200, "scenes in a lesson")
LESSON_AGENTS = Limit(12, "agents in a lesson's cast")
SCENE_ACTIONS = Limit(500, "actions in a scene")
QUIZ_QUESTIONS = Limit(100, "questions in a quiz")
LIST_ITEMS = Limit(50, "options, key points, roles, issues or items of a widget")
WIDGET_CHARS = Limit(1_000_000, "characters in a widget's page")
BOARD_DRAWINGS = Limit(200, "drawings on a whiteboard")
BOARD_HISTORY = Limit(50, "earlier whiteboards kept for a room")
REPLY_ACTIONS = Limit(100, "actions in an agent's reply")
ANSWER_CHARS = Limit(10_000, "characters in a learner's answer or question")
LEARNER_CALLS = Limit(6, "private questions and project turns a minute from a learner")
PROJECT_TURNS = Limit(500, "turns in a learner's project")
PRIVATE_MESSAGES = Limit(100, "private questions and answers remembered for a learner")
JOB_SILENCE_SECONDS = Limit(1_800, "seconds without progress in a lesson ordered for polling")
SEARCH_CHARS = Limit(400, "characters in a web search")
SEARCH_SECONDS = Limit(20, "seconds for a web search")
PICTURE_SECONDS = Limit(300, "seconds for a provider to make a picture")
VIDEO_SECONDS = Limit(1_200, "seconds for a provider to make a video")
READER_SECONDS = Limit(120, "seconds for one step of reading a source")
READER_BYTES = Limit(4096 * MB, "bytes of memory for reading a source, on Linux")
BOARD_BYTES = Limit(MB, "bytes on a whiteboard")
LEDGER_ACTIONS = Limit(5_000, "whiteboard actions in the ledger sent to /api/chat")
FORMULA_CHARS = Limit(500, "characters in a plot's expression")
MESSAGE_FILES = Limit(20, "files in a message")
ATTACHMENT_BYTES = Limit(25 * MB, "bytes in a message's file")
APPROVAL_SECONDS = Limit(12 * 3_600, "seconds of waiting for an approval, which is then denied")
STEP_SECONDS = Limit(1_800, "seconds of silence while an agent's tool runs, or its own timeout")
STEP_CHARS = Limit(20_000, "characters shown of a step's input, output or diff")
UNSEEN_CHARS = Limit(200_000, "characters of unread talk sent to an external agent")
AGENT_LINE_BYTES = Limit(64 * MB, "bytes in a line that an agent's program prints")
WORK_STEPS = Limit(200, "model calls in the turn of an agent with a folder or MCP servers")
WORK_FILE_BYTES = Limit(16 * MB, "bytes in a file that a model agent reads, searches or edits")
OUTPUT_PAGE_CHARS = Limit(30_000, "characters in a page of a file, search, command or MCP result")
OUTPUT_CHARS = Limit(2_000_000, "characters kept of a search, command or MCP result")
FIND_SECONDS = Limit(20, "seconds for a search of an agent's folder")
COMMAND_SECONDS = Limit(1_200, "seconds for a model agent's shell command or MCP call")
MCP_START_SECONDS = Limit(60, "seconds for an MCP server to start and list its tools")
MCP_TOOLS = Limit(100, "MCP tools offered to an agent")
CHECK_SECONDS = Limit(60, "seconds for testing an agent, or listing its conversations")
FOLDER_SUGGESTIONS = Limit(50, "folders suggested while a path is typed")
AGENT_STRAY_LINES = Limit(1_000, "lines in a row that an agent prints outside its protocol")
WORKER_AGENTS = Limit(100, "agents that a worker lends")
WORKER_FILE_BYTES = Limit(MB, "bytes in a worker's file of agents")
WORKER_FRAME_BYTES = Limit(64 * MB, "bytes in one step, request or task sent to or from a worker")
WORKER_SILENCE_SECONDS = Limit(30, "seconds without a heartbeat before a worker dials again")
WORKER_GRACE_SECONDS = Limit(600, "seconds for which a turn outlasts its worker's connection")
SOCKET_MESSAGE_BYTES = Limit(MB, "bytes in a WebSocket message")
REMOTE_REPLY_BYTES = Limit(64 * MB, "bytes in one response of an HTTP or A2A agent")

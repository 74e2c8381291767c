"""Every limit on size, time and count, in one place."""

MIB = 1024 * 1024
DAY = 24 * 60 * 60

PAGE_BYTES = 16 * MIB
# History holds a copy of whatever MNote deletes or replaces, so this bounds deletes and uploads.
FILE_BYTES = 256 * MIB
CHANGE_BYTES = 1024 * MIB
# JSON can spell one byte of a page with six.
JSON_BODY_BYTES = 6 * PAGE_BYTES + MIB
LOGIN_BODY_BYTES = 16 * 1024
JSON_VALUES = 100_000
JSON_DEPTH = 100
ADDRESS_BYTES = 65_535
REQUEST_HEAD_BYTES = MIB
NAME_BYTES = 255
PATH_DEPTH = 100
PREVIEW_CHARS = 4000
FIND_CHARS = 300
FOUND_PATHS = 500
BROWSED_FOLDERS = 500
LISTED_ITEMS = 100_000  # in one page of a list
NAMES_AT_ONCE = 1000  # links, folders, models or skills in one request
ID_CHARS = 200  # of one that a client makes up
PLACE_CHARS = 4096  # an open tab's path, a webhook's address
PRIVATE_PATTERNS = 10_000
FRONT_MATTER_CHARS = 65_536
MARKDOWN_DEPTH = 100
LINKED_LINES = 1_000_000
PAGE_LINKS = 200_000

READ_SECONDS = 5.0
LOCK_SECONDS = 30.0
LOGIN_SECONDS = 90 * DAY
LOGIN_LINK_SECONDS = DAY
KEEP_ALIVE_SECONDS = 75
STREAM_STALL_SECONDS = 60.0
FILE_NEWS_PER_SECOND = 150  # to all streams of one workspace together
HINT_SECONDS = 0.15
SHUTDOWN_SECONDS = 3
LULL_SECONDS = 0.25  # with no request for this long, a new server loads what it will need later
LULL_WAIT_SECONDS = 1.0  # and a busy one waits this long at most before each piece
WATCH_DELAY_SECONDS = 0.5  # before a folder is watched, unless somebody asks for its events
SURVEY_DELAY_SECONDS = 2.0  # before the first scan of a folder: the first page goes first
# The desktop window waits this long for its page to save, and then for its server to stop.
WINDOW_CLOSE_SECONDS = 10.0
WINDOW_SERVER_STOP_SECONDS = 30.0
RECENT_FOLDERS = 12

USER_NAME_CHARS = 100
PASSWORD_CHARS = (8, 1024)
INVITATION_SECONDS = 7 * DAY
SIGN_ON_SECONDS = 10 * 60
# Failed logins within that time: for one name from one address, from one address, for one name.
FAILED_LOGIN_SECONDS = 15 * 60
FAILED_LOGINS = (5, 50, 100)
TOKENS_PER_USER = 100
GRANT_PATH_CHARS = 600  # a row of PostgreSQL's index holds 2,700 bytes
GRANTS_PER_USER = 1000
PRESENCE_SECONDS = 75.0
AUDIT_DAYS = 400
AUDIT_FIELD_CHARS = 2000
AUDIT_PAGE_ITEMS = 1000
LOGIN_LABEL_CHARS = 300
USAGE_DAYS = 366  # in one answer

# Servers on one PostgreSQL: how often each looks for a dead one, and waits for another's answer.
LOOKOUT_SECONDS = 2.0
PEER_SECONDS = 60.0
# Kept open to PostgreSQL. Each of the two pools opens up to ten more in a burst.
DATABASE_CONNECTIONS = 20
LOCK_CONNECTIONS = 5
LOGIN_RECHECK_SECONDS = 15.0

HISTORY_DAYS = 90
# A version that was handed out serves as the base of a save for this long.
BASE_DAYS = 30
PRUNE_DELAY_SECONDS = 60.0
# Saves of one page show as one entry, up to a pause or the end of a half hour on the clock.
PAUSE_SECONDS = 5 * 60
SITTING_SECONDS = 30 * 60
# What another program does without a pause of this length shows as one entry.
BURST_SECONDS = 3.0
HISTORY_DIFF_CHARS = 200_000
HISTORY_PAGE_ITEMS = 5000
HISTORY_PROMPT_CHARS = 500
# One page of a version list counts the changed lines of this much text.
HISTORY_COUNTED_BYTES = 4 * MIB

MESSAGE_CHARS = 200_000
PAGE_TOOL_CHARS = 100_000  # the tools that name an item or a row parse the whole page
BRIEF_REQUEST_CHARS = 300  # up to here, a page tool's edit is compared with the request
CONTEXT_PAGE_CHARS = 24_000
ATTACHED_FILES = 20
ATTACHED_CHARS = 48_000
TOOL_RESULT_CHARS = 24_000
LISTED_ENTRIES = 300
SUGGESTION_SEARCH_FILES = 5000
MODEL_CALLS_PER_RUN = 100
REPEATED_FAILURES = 6  # the same call with the same error, in a row
TITLE_CHARS = 60
QUEUED_MESSAGES = 50
# How soon an open conversation hears of what another MNote process added to it.
OTHER_PROCESS_SECONDS = 2.0
STREAMED_WRITES_PER_SECOND = 40
STORE_RETRY_SECONDS = 1.0
IMAGES_PER_MESSAGE = 8
IMAGE_URL_CHARS = 7 * MIB
OPEN_TABS = 50
PAGE_EXTRA_CHARS = 6000
ENTRY_PREVIEW_CHARS = 160
# The editor's margin offers the hunks of this many runs on a page, from this many days.
REVIEWED_RUNS = 10
REVIEW_DAYS = 7

ASSUMED_WINDOW_TOKENS = 128_000
WINDOW_TOKENS = (1000, 100_000_000)
COMPACT_AT_SHARE = 0.8
UNREAD_RESULTS_SHARE = 0.4
KEPT_RECENT_SHARE = 0.2
KEPT_RECENT_TOKENS = 16_000
SUMMARISED_TOOL_CHARS = 1000

INSTRUCTION_CHARS = 20_000
MEMORIES = 100
MEMORY_CHARS = 500
SKILL_FILE_BYTES = 256 * 1024
SKILL_DESCRIPTION_CHARS = 1024
SKILL_FILES_LISTED = 50
MCP_CONNECT_SECONDS = 60.0
MCP_CALL_SECONDS = 120
MCP_LONGEST_CALL_SECONDS = 3600
MCP_TOOLS = 200
MCP_RAW_CHARS = 200_000
SHELL_SECONDS = 120
SHELL_OUTPUT_CHARS = 200_000
SCRATCH_FILE_BYTES = 64 * MIB
SCRATCH_BYTES = 2048 * MIB

DOCUMENT_BYTES = 64 * MIB
DOCUMENT_CHARS = 16 * MIB
EXTRACTION_SECONDS = 60.0
EXTRACTION_BYTES = 1024 * MIB
PASSAGE_CHARS = 2000
SNIPPET_CHARS = 140
QUERY_CHARS = 2000
QUERY_TERMS = 256
WORD_BYTES = 100
HEADING_CHARS = 200
TABLE_HEADER_CHARS = 500
# Each passage carries every tag and each of its parents.
PAGE_TAGS = 500
TAG_CHARS = 200
LISTED_TAGS = 200
SEARCH_HITS = 200
AGENT_HITS = 6
# A search waits this long for the index to catch up, unless more sources than this are left.
SEARCH_WAIT_SECONDS = 2.0
AWAITED_SOURCES = 500
PROGRESS_SECONDS = 0.5
AGENT_SEARCH_WAIT_SECONDS = 15.0
COMPARED_PASSAGES = 20
LOCATED_PASSAGES = 20_000
LISTED_FAILURES = 200
SOURCE_TITLE_CHARS = 200
SOURCE_TAGS = 50
SERVICE_SECONDS = 120.0
SERVICE_SEARCH_SECONDS = 10.0
SERVICE_WORK_SECONDS = 15 * 60
OUTAGE_RETRY_SECONDS = (1.0, 2.0, 5.0, 15.0, 60.0)

RUNTIME_START_SECONDS = 90.0
# How long a runtime may go on without asking for the model or a tool.
RUNTIME_SILENCE_SECONDS = 120.0
RUNTIME_REPLY_SECONDS = 30.0  # to say that it has taken a command
RUNTIME_SESSION_BYTES = 64 * MIB
RUNTIME_CLOSE_SECONDS = 2.0
RUNTIME_DEATH_SECONDS = 2.0
RUNTIME_KEEP_ALIVE_SECONDS = 15.0
RUNTIME_IDLE_SECONDS = 10 * 60.0
RUNTIME_OPEN_SESSIONS = 4
OFFICIAL_VIEWS = 32  # open at once, for each person
RUNTIME_LINE_BYTES = 128 * MIB
RUNTIME_LAST_WORDS_CHARS = 500
ACP_CANCEL_SECONDS = 3.0
ACP_SLOW_COPY_SECONDS = 5.0
ACP_THAW_SECONDS = 1.0
# An MCP client's calls are one run up to a pause of this length, and one conversation likewise.
CLIENT_BURST_SECONDS = 10.0
CLIENT_CALLS_AT_ONCE = 32
CLIENT_CONVERSATION_SECONDS = 30 * 60.0
INSTALL_PROGRESS_SECONDS = 0.5

DOWNLOAD_STALL_SECONDS = 60.0
DOWNLOAD_SPARE_BYTES = 512 * MIB  # a download leaves this much of the disk free, for saves
LOCAL_WINDOW_TOKENS = 16_384  # unless an admin enters another; its cache takes memory
LOCAL_LOOK_SECONDS = 0.05  # how soon it is noticed that a model has loaded

BOARD_RUNS_AT_ONCE = 4
BOARD_CANCEL_SECONDS = 20.0
WORKFLOW_STAGES = 30
TEAM_DEPTH = 5
TEAM_CALLS = 100
REVIEW_ROUNDS = 10
HANDED_OVER_CHARS = 12_000
REVIEWED_DIFF_CHARS = 48_000
ARTIFACT_BYTES = 16 * MIB
QA_PAGES = 200
QA_SCREENSHOTS = 20
QA_SCREENSHOT_PIXELS = 4000
QA_PAGE_SECONDS = 60.0
GIT_SECONDS = 120.0
WEBHOOK_SECONDS = 10.0
# A time counts as missed when it is this long past. The engine starts as long before one.
SCHEDULE_LATE_SECONDS = 120.0
SCHEDULE_LOOK_SECONDS = 60.0
SCHEDULE_ARMING_SECONDS = 5.0

# The browser app alone has these. web/src/limits.ts repeats what it needs, and a test compares.
VIEWED_FILE_BYTES = 64 * MIB
LIVE_BLOCK_CHARS = 50_000
COLOURED_CHARS = 8000
EMBED_DEPTH = 5
COUNTED_MATCHES = 9999
WORD_DIFF_CHARS = 20_000
IMAGE_SIDE_PIXELS = 1568  # providers scale anything larger down, and charge for it first
NAMESAKES = 100

PROVIDER_CONNECT_SECONDS = 15.0
PROVIDER_RETRY_SECONDS = (0.5, 2.0, 6.0)
PROVIDER_RETRY_AFTER_SECONDS = 90.0
# A silent model is reported at each of these, and then at every multiple of the last.
PROVIDER_SILENCE_SECONDS = (20.0, 120.0, 300.0)
PROVIDER_CLOSE_SECONDS = 3.0
PROVIDER_LIST_SECONDS = 30.0
PROVIDER_TRIAL_SECONDS = 90.0
PROVIDER_REPLY_BYTES = 256 * MIB
REPLY_TOKENS = 10**9
PROVIDER_ERROR_CHARS = 400
PROVIDER_FIELD_CHARS = 8192
FAILOVER_REST_SECONDS = 60.0

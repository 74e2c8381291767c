import { useLanguage } from ".";

type Values = Record<string, string | number | undefined>;

/** The server words its errors in English. These say the same by code, with its `{values}`. */
const chinese: Record<string, string> = {
  offline: "无法连接 MNote 服务器，请确认它正在运行。",
  not_logged_in: "尚未登录，请重新登录。",
  wrong_password: "名称或密码不正确。",
  not_your_password: "当前密码不正确。",
  password_length: "密码至少需要 {least} 个字符。",
  too_many_logins: "登录失败次数过多，请 {minutes} 分钟后再试。",
  no_invitation: "此邀请已被使用或已过期，请向管理员索取新的邀请。",
  disabled: "此账户已被管理员停用。",
  user_exists: "已有名为“{name}”的用户。",
  admins_only: "只有管理员可以执行此操作。",
  not_permitted: "此操作需要管理员允许。",
  monthly_limit: "本月额度（{limit}）已用完，管理员可以提高额度。",
  model_not_allowed: "管理员未允许你使用 {model}。可选：{allowed}。",
  clash: "此文件的同一处已被他人修改。",
  unknown_base: "此文件已有变动，无法自动合并。",
  deleted: "此文件已被删除。",
  exists: "已存在同名的文件或文件夹。",
  too_large: "文件太大，无法处理。",
  not_utf8: "此文件不是 UTF-8 编码的文本。",
  unavailable: "此文件暂时无法读取，可能尚未从云端同步到本机。",
  no_provider: "尚未设置模型，请先在设置中选择服务商和模型。",
  bad_address: "地址格式不正确，应形如 http://localhost:8080/v1，且不含用户名、密码、? 或 #。",
  malformed_key: "密钥中含有空格或无效字符，请重新复制。",
  key_unreadable: "无法读取已保存的密钥。请解锁系统钥匙串，或在设置中重新输入密钥。",
  bad_key:
    "API 密钥缺失或被服务商拒绝。请在设置中重新输入；若由 OPENAI_API_KEY 指定，请修改后重启。",
  proxy_failed:
    "无法使用代理。请检查 HTTPS_PROXY、HTTP_PROXY、ALL_PROXY 和 NO_PROXY，然后重启 MNote。",
  bad_certificates: "无法加载受信任的证书。请检查 SSL_CERT_FILE，然后重启 MNote。",
  tls_failed:
    "无法建立安全连接。若服务器使用 HTTP，请改写地址；若使用自有证书，请设置 SSL_CERT_FILE。",
  reply_cut: "回复在完成前中断，其中的操作均未执行。请重新发送。",
  reply_too_long:
    "回复达到模型的长度上限，其中的操作均未执行。请减少单次请求的内容，或开始新对话。",
  reply_filtered: "回复被服务商的内容过滤中止，其中的操作均未执行。请换一种说法或更换模型。",
  no_answer: "模型未能及时回答，可能仍在加载，请稍后重试。",
  too_early: "历史记录没有覆盖到那个时间。",
  not_in_history: "此文件被其他程序修改或删除时，MNote 没有它的副本，因此无法恢复。",
  git_data: "这是 Git 仓库自身的数据，MNote 不会改动。",
  stale_preview: "预览之后文件又有改动，因此未做任何更改。请查看新的预览。",
  already_undone: "此改动已经撤销过了。",
  disk_full: "磁盘已满，请先释放一些空间。",
  data_disk_full: "MNote 数据文件夹 {folder} 所在的磁盘已满，请先释放一些空间。",
  store_damaged:
    "MNote 的历史库 {file} 已损坏，你的页面不受影响。请停止 MNote 并运行 mnote repair。",
  no_connection: "无法连接 {address}，请检查地址、网络以及服务是否已启动。",
  not_an_api: "{address} 不是兼容 OpenAI 的 API。请检查地址，它通常以 /v1 结尾。",
  no_credit: "账户余额不足，请充值或更换服务商。",
  rate_limited: "请求过于频繁，请稍后重试。",
  unknown_model: "服务商没有模型 {model}，请在设置中重新选择。",
  no_tools: "{model} 不能调用工具，请更换模型。",
  context_overflow: "对话超出 {model} 的上下文长度，请开始新对话或加大上下文窗口。",
  provider_unavailable: "服务商繁忙或出错（HTTP {status}），请稍后重试。",
  provider_refused: "服务商拒绝了请求（HTTP {status}）。请检查密钥的权限，或更换模型。",
  model_missing: "{model} 的文件或 llama.cpp 不在本机，请在设置中重新设置此模型。",
  model_not_loaded: "{model} 未能加载：文件可能已损坏、超出内存或版本过新。{cause}",
  model_crashed: "{model} 在回答时停止运行，可能是内存不足。{cause}",
  no_gguf_file: "找不到文件 {file}，请填写 GGUF 文件的完整路径。",
  not_gguf: "{file} 不是 GGUF 文件。",
  no_room: "{folder} 需要 {needed} 空间，但只剩 {free}。请先释放一些空间。",
  download_failed: "下载失败（{cause}）。已下载的部分会保留；请重试，或用 HF_ENDPOINT 指定镜像。",
  bad_checksum: "{file} 的校验和不符，已被删除。请重试。",
  engine_not_fetched: "未能获取 llama.cpp。请检查网络，或用 MNOTE_CONDA_CHANNEL 指定镜像。{cause}",
  setting_up: "正在设置 {model}，请等待或先取消。",
  no_embeddings: "本机的对话模型不能用于搜索，请另外下载一个。",
  repeated_failure:
    "模型连续 {count} 次发出同一个失败的调用，运行已停止。请换种说法，或换用更强的模型。",
  call_limit: "已调用模型 {limit} 次。发送一条消息即可继续。",
  no_summary: "模型没有写出摘要，对话未变。",
  nothing_to_compact: "目前还没有可压缩的内容。",
  active: "智能体正在工作，请等待或先停止。",
  stopped: "已停止，未做任何更改。",
  running_elsewhere: "另一个 MNote 进程（如 mnote ask）正在运行此对话，请在那里回答或停止。",
  queue_full: "队列已满。",
  not_queued: "这条消息已发送或已移除。",
  not_waiting: "此请求已被回答，或运行已结束。",
  decided: "此修改已被接受、拒绝或撤销。",
  no_turn: "没有可删除的轮次。",
  no_such_conversation: "此对话不存在。",
  no_such_entry: "对话中没有这条记录。",
  memory_full: "记忆已满，请先删除一些。",
  note_erased: "这条记忆已被删除。",
  bad_note: "一条记忆应为 1 至 {limit} 个字符。",
  no_such_skill: "技能“{name}”未启用。",
  skill_outside: "此文件夹是指向工作区之外的链接。",
  skill_heading: "SKILL.md 须以含有 name 和 description 的前置属性开头。",
  skill_yaml: "SKILL.md 的前置属性不是有效的 YAML，含冒号的值须加引号。",
  skill_name: "技能名称最多 64 个字符，只能含小写字母、数字和单个连字符。",
  server_exists: "已有同名的服务器。",
  agent_exists: "已有同名的智能体。",
  server_removed: "此 MCP 服务器已被移除。",
  not_one_line: "命令、地址、变量和请求头都只能是一行文字。",
  bad_command: "请填写启动服务器的命令，引号须成对。",
  bad_mcp_address: "地址应形如 http://localhost:8000/mcp。",
};

/** These codes cover many causes, so the server's own sentence follows. */
const chineseHeadings: Record<string, string> = {
  bad_input: "输入有误",
  forbidden: "没有权限",
  not_found: "未找到",
  conflict: "发生冲突",
  storage_failed: "写入失败",
  runtime_unavailable: "运行时不可用",
  runtime_failed: "运行时出错",
  runtime_crashed: "运行时意外退出",
  runtime_silent: "运行时没有响应",
  runtime_login: "智能体尚未登录",
  board_unavailable: "看板不可用",
  internal: "服务器出错",
};

/** Words an `ApiError`, a run's error or anything thrown, in the user's language. */
export function errorText(error: unknown): string {
  const told: { code?: string; message?: string; values?: Values } = Object(error);
  const { code = "", message = String(error), values = {} } = told;
  if (useLanguage.getState().language === "en") return message;
  const text = chinese[code]?.replace(/\{(\w+)\}/g, (_, name) => String(values[name] ?? ""));
  if (!text) return `${chineseHeadings[code] ?? "操作失败"}：${message}`;
  const wait = values.seconds ? `服务商要求等待 ${Math.ceil(Number(values.seconds))} 秒。` : "";
  return text + wait + (values.said ? `服务商的原话：${values.said}` : "");
}

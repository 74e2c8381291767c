import {
  Blocks,
  BookOpen,
  Bot,
  Brain,
  ChartColumn,
  Cpu,
  EyeOff,
  Gauge,
  KeyRound,
  type LucideIcon,
  Network,
  Palette,
  Plug,
  ScrollText,
  Shuffle,
  Sparkles,
  UserRound,
  Users,
  Waypoints,
} from "lucide-react";
import type { ComponentType } from "react";
import { Account } from "../people/Account";
import { AuditLog } from "../people/AuditLog";
import { People } from "../people/People";
import { SignOn } from "../people/SignOn";
import { UsageCharts } from "../people/UsageCharts";
import { ClientSettings } from "../runtimes/ClientSettings";
import { RuntimeSettings } from "../runtimes/RuntimeSettings";
import { Appearance } from "./Appearance";
import { Agent } from "./agent/Agent";
import { Failover } from "./agent/Failover";
import { McpServers } from "./agent/McpServers";
import { Memory } from "./agent/Memory";
import { ModelFacts } from "./agent/ModelFacts";
import { Skills } from "./agent/Skills";
import { PrivatePaths } from "./PrivatePaths";
import { ProviderForm } from "./ProviderForm";
import { Meaning } from "./search/Meaning";
import { Service } from "./search/Service";

interface Viewer {
  admin: boolean;
  team: boolean;
  /** They look after the open workspace. */
  keeper: boolean;
}

const all = () => true;
const admins = ({ admin }: Viewer) => admin;
const adminsOfATeam = ({ admin, team }: Viewer) => admin && team;
const keepers = ({ keeper }: Viewer) => keeper;

/** To add a section, list it here and give it the messages `ID` and `IDLead`. */
export const sections = [
  { id: "model", icon: Sparkles, Content: ProviderForm, isFor: admins },
  { id: "facts", icon: Gauge, Content: ModelFacts, isFor: admins },
  { id: "failover", icon: Shuffle, Content: Failover, isFor: admins },
  { id: "agent", icon: Bot, Content: Agent, isFor: all },
  { id: "runtimes", icon: Cpu, Content: RuntimeSettings, isFor: all },
  { id: "skills", icon: BookOpen, Content: Skills, isFor: all },
  { id: "memory", icon: Brain, Content: Memory, isFor: all },
  { id: "mcp", icon: Blocks, Content: McpServers, isFor: all },
  { id: "clients", icon: Plug, Content: ClientSettings, isFor: all },
  { id: "meaning", icon: Waypoints, Content: Meaning, isFor: admins },
  { id: "service", icon: Network, Content: Service, isFor: admins },
  { id: "appearance", icon: Palette, Content: Appearance, isFor: all },
  { id: "privatePaths", icon: EyeOff, Content: PrivatePaths, isFor: keepers },
  { id: "account", icon: UserRound, Content: Account, isFor: all },
  { id: "people", icon: Users, Content: People, isFor: admins },
  { id: "signOn", icon: KeyRound, Content: SignOn, isFor: adminsOfATeam },
  { id: "usage", icon: ChartColumn, Content: UsageCharts, isFor: adminsOfATeam },
  { id: "audit", icon: ScrollText, Content: AuditLog, isFor: adminsOfATeam },
] as const satisfies {
  id: string;
  icon: LucideIcon;
  Content: ComponentType;
  isFor: (viewer: Viewer) => boolean;
}[];

export type SectionId = (typeof sections)[number]["id"];

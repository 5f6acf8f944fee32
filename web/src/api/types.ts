import type { components } from "./schema";

export type Schemas = components["schemas"];

/** A record that the server both takes and gives has two schemas; this is the one it gives. */
type Given<Name extends string> = `${Name}-Output` extends keyof Schemas
  ? Schemas[`${Name}-Output`]
  : Schemas[Name & keyof Schemas];

export type Approval = Given<"Approval">;
export type Attachment = Given<"Attachment">;
export type Diff = Given<"Diff">;
export type Artifact = Given<"Artifact">;
export type Diagnostic = Given<"Diagnostic">;
export type Message = Given<"Message">;
export type Person = Given<"Person">;
export type Persona = Given<"Persona">;
export type Problem = Given<"Problem">;
export type Graph = Given<"Graph">;
export type GraphEdge = Given<"GraphEdge">;
export type GraphNode = Given<"GraphNode">;
export type RelationshipChange = Given<"RelationshipChange">;

export type Selection = Given<"Selection">;
export type Step = Given<"Step">;
export type Waiting = Given<"Waiting">;
export type DebugLog = Given<"DebugLog">;
export type RoomBoard = Given<"NumberedBoard">;
export type OpenRoom = Given<"OpenRoom">;
export type Post = Schemas["Post"];
export type Ruling = Schemas["Ruling-Input"];
export type RoomEvent = Given<"RoomEvent">;

import { testBackend } from "@deep/testing";
import { test } from "vitest";
import { disk } from "./helpers.js";

testBackend(() => disk().backend, { test });

import { testBackend } from "@deep/testing";
import { test } from "vitest";
import { MapBackend } from "../src/index.js";

testBackend(() => new MapBackend(), { test });

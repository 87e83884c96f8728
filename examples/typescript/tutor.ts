// A tutoring loop on the sample class: ask what is next, put a question, send back what happened.
//
//     EPIGRAPH_KEY=... npm start -- LEARNER [--simulate]

import { randomUUID } from "node:crypto";
import { createInterface } from "node:readline";
import { parseArgs } from "node:util";

import bank from "../questions.json";
import { accepted, send } from "./client";
import { graphql } from "./generated";

type Question = { text: string; answer: string; traps?: Record<string, string> };
type GetReply = (question: Question, struggling: boolean) => Promise<string>;

const goal = "add-unlike";
const questions: Record<string, Question> = bank;

const NextStep = graphql(`
  query NextStep($learner: ID!, $goal: ID!) {
    learner(id: $learner) {
      frontier(goalIds: [$goal], first: 1) { nodes { level proposition { id statement } } }
      context(maxTokens: 200)
    }
  }
`);
const SaveChat = graphql(`
  mutation SaveChat($chat: ID!, $learner: ID!, $messages: JSON!) {
    chatSave(id: $chat, learnerId: $learner, content: $messages) { errors { message } }
  }
`);
const RecordAnswer = graphql(`
  mutation RecordAnswer($attempt: AttemptInput!) {
    attemptsRecord(attempts: [$attempt]) { errors { message } }
  }
`);

/** Returns what the next lesson's prompt should know. */
async function tutor(learner: string, getReply: GetReply): Promise<string> {
  const chat = `lesson-${randomUUID()}`;
  const messages: { role: "assistant" | "user"; content: string }[] = [];

  // The whole chat goes each time, and Epigraph keeps what is new.
  async function addTurn(role: "assistant" | "user", content: string) {
    messages.push({ role, content });
    accepted((await send(SaveChat, { chat, learner, messages })).chatSave);
  }

  async function say(text: string) {
    console.log(text);
    await addTurn("assistant", text);
  }

  await say("Let's work toward adding fractions. An empty answer ends the lesson.");
  while (true) {
    const known = (await send(NextStep, { learner, goal })).learner;
    if (!known) throw new Error(`${learner} has been erased.`);
    const [step] = known.frontier.nodes;
    if (!step) {
      await say("You have reached the goal.");
      return known.context;
    }
    const { proposition } = step;
    const question = questions[proposition.id];
    if (!question) throw new Error(`questions.json has nothing on ${proposition.id}.`);

    // A tutor with a model would write this turn itself, with known.context in its prompt.
    const struggling = step.level === "STRUGGLING";
    await say(struggling ? `${proposition.statement} ${question.text}` : question.text);
    const reply = await getReply(question, struggling);
    if (!reply) return known.context;
    await addTurn("user", reply);

    const right = reply === question.answer;
    const attempt = {
      id: `${chat}/${messages.length}`, // The same id makes a retry harmless.
      learnerId: learner,
      propositionIds: [proposition.id],
      questionId: `example/${proposition.id}`,
      score: Number(right),
      misconceptionId: question.traps?.[reply],
      at: new Date().toISOString(),
    };
    accepted((await send(RecordAnswer, { attempt })).attemptsRecord);
    await say(right ? "Right." : "Not quite.");
  }
}

const keyboard = createInterface({ input: process.stdin });
const lines = keyboard[Symbol.asyncIterator]();

const typedReply: GetReply = async () => {
  process.stdout.write("> ");
  return (await lines.next()).value?.trim() ?? "";
};

/** Falls into each trap once. */
const simulatedReply: GetReply = async ({ answer, traps = {} }, struggling) => {
  const [reply = answer] = struggling ? [] : Object.keys(traps);
  console.log(`> ${reply}`);
  return reply;
};

try {
  const { values, positionals } = parseArgs({ options: { simulate: { type: "boolean" } }, allowPositionals: true });
  const [learner] = positionals;
  if (!learner) throw new Error("Usage: npm start -- LEARNER [--simulate]");
  const context = await tutor(learner, values.simulate ? simulatedReply : typedReply);
  console.log(`\nFor the next lesson's prompt:\n${context}`);
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
} finally {
  keyboard.close();
}

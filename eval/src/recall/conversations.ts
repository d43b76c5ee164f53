// The conversations and queries are model-written and model-labelled.

export interface Conversation {
  title: string;
  summary: string;
  /** A query that has the conversation's own key words. */
  sameWords: string;
  /** A query that avoids them. */
  paraphrase: string;
}

export const CONVERSATIONS: Conversation[] = [
  {
    title: "Tea preferences",
    summary: "The user only drinks green tea, preferably sencha, and avoids coffee because it keeps them awake.",
    sameWords: "Order me some green tea",
    paraphrase: "What hot beverage should I get?",
  },
  {
    title: "Peanut allergy",
    summary: "The user is severely allergic to peanuts and carries an EpiPen. They want recipes checked for traces.",
    sameWords: "Does this recipe have peanuts in it?",
    paraphrase: "Are there foods that could send me to hospital?",
  },
  {
    title: "Trip to Lisbon",
    summary: "The user booked flights to Lisbon for 12 May and a hotel in Alfama. They still need an airport transfer.",
    sameWords: "What time is my flight to Lisbon?",
    paraphrase: "Help me pack for my holiday in Portugal",
  },
  {
    title: "Postgres migration",
    summary:
      "The team decided to move the orders database from MySQL to Postgres 16, with pgloader, on a Sunday night.",
    sameWords: "How is the Postgres migration going?",
    paraphrase: "When are we switching our data storage engine?",
  },
  {
    title: "Daughter's birthday",
    summary:
      "The user's daughter Noor turns seven on 3 March. She loves dinosaurs, and the party will be at the museum.",
    sameWords: "Ideas for Noor's birthday party?",
    paraphrase: "What gift would my little girl like?",
  },
  {
    title: "Marathon training",
    summary: "The user is training for the Berlin marathon and runs four times a week. The goal is under four hours.",
    sameWords: "Update my marathon training plan",
    paraphrase: "How should I pace the 42 km race?",
  },
  {
    title: "Knee pain",
    summary:
      "The user has pain in the left knee on stairs. A physiotherapist prescribed squats and advised against jumping.",
    sameWords: "My knee hurts again",
    paraphrase: "Which exercises were recommended for my sore leg joint?",
  },
  {
    title: "Mortgage renewal",
    summary:
      "The fixed rate of the user's mortgage ends in October. The bank offered 4.1% for five years, and they want to compare.",
    sameWords: "Should I accept the mortgage offer?",
    paraphrase: "Is the interest on my home loan too high?",
  },
  {
    title: "Dog's diet",
    summary: "The user's beagle Biscuit is overweight. The vet said 180 grams of kibble a day and no table scraps.",
    sameWords: "How much kibble does Biscuit get?",
    paraphrase: "How much should I feed my pet?",
  },
  {
    title: "Learning Japanese",
    summary: "The user studies Japanese for the JLPT N4 exam in July, and finds kanji the hardest part.",
    sameWords: "Quiz me on some kanji",
    paraphrase: "Help me practise for my foreign language test",
  },
  {
    title: "Code style",
    summary: "The user wants TypeScript with tabs, no semicolons and named exports, and dislikes classes.",
    sameWords: "Write a TypeScript helper in my style",
    paraphrase: "How do I like my programs formatted?",
  },
  {
    title: "Flaky checkout test",
    summary:
      "The checkout test failed at random in CI because of a race with the payment mock. Awaiting the mock fixed it.",
    sameWords: "The checkout test is flaky again",
    paraphrase: "Why did the build break intermittently before?",
  },
  {
    title: "Salary negotiation",
    summary: "The user will ask their manager Priya for a 10% raise at the June review, citing the billing project.",
    sameWords: "Draft my case for the raise",
    paraphrase: "How do I get my boss to pay me more?",
  },
  {
    title: "Tomato plants",
    summary: "The user grows tomatoes on a south-facing balcony. The leaves turned yellow from overwatering.",
    sameWords: "My tomato leaves are yellow again",
    paraphrase: "Why are the vegetables in my garden dying?",
  },
  {
    title: "Car service",
    summary: "The user's 2017 Skoda Octavia needs new brake pads. The garage quoted 240 euros for Thursday.",
    sameWords: "What did the garage quote for the brake pads?",
    paraphrase: "How much will the vehicle repair cost?",
  },
  {
    title: "Trouble sleeping",
    summary: "The user wakes at three most nights. They agreed to try no screens after ten and a cooler bedroom.",
    sameWords: "I still have trouble sleeping",
    paraphrase: "Any more tips for insomnia?",
  },
  {
    title: "Wedding speech",
    summary: "The user is best man at Tomas's wedding in August, and wants a short speech with the canoe story.",
    sameWords: "Let's finish the wedding speech",
    paraphrase: "Help with the toast for my friend who is getting married",
  },
  {
    title: "Laptop choice",
    summary: "The user chose a ThinkPad X1 with 32 GB over a MacBook, because they need Linux.",
    sameWords: "Which laptop did I choose?",
    paraphrase: "What computer did I decide to buy?",
  },
  {
    title: "Tax return",
    summary: "The user is a freelancer and must file a tax return by 31 July. They can deduct the home office.",
    sameWords: "When is my tax return due?",
    paraphrase: "What expenses can I write off as self-employed?",
  },
  {
    title: "Guitar practice",
    summary: "The user has played guitar for a year, struggles with barre chords and is working on Blackbird.",
    sameWords: "Give me a drill for barre chords",
    paraphrase: "Suggest a new song for my instrument",
  },
  {
    title: "Noisy neighbour",
    summary:
      "The upstairs neighbour plays drums late at night. The user sent a complaint to the landlord, with no reply yet.",
    sameWords: "Write to the landlord about the neighbour again",
    paraphrase: "The flat above is still too loud",
  },
  {
    title: "Sourdough bread",
    summary: "The user's sourdough came out dense. The starter was too young, so they will feed it twice a day.",
    sameWords: "My sourdough is still dense",
    paraphrase: "Why won't my loaf rise when I bake?",
  },
  {
    title: "Mother's medication",
    summary: "The user's mother takes warfarin each evening, and has a blood test every second Monday.",
    sameWords: "When is my mother's next blood test?",
    paraphrase: "Which pills is mum on?",
  },
  {
    title: "Kubernetes outage",
    summary:
      "The API pods were killed for lack of memory on Friday. The limit was raised to 2 GiB, and a leak is suspected.",
    sameWords: "The API pods are out of memory again",
    paraphrase: "Why did our containers crash in production?",
  },
  {
    title: "Book club",
    summary:
      "The user's book club meets on the first Tuesday, and is reading Middlemarch. The user leads the next discussion.",
    sameWords: "Questions for the Middlemarch discussion, please",
    paraphrase: "Which novel do I have to finish for my group?",
  },
  {
    title: "Retirement savings",
    summary: "The user puts 500 euros a month into a global index fund, and wants low risk after the age of 55.",
    sameWords: "Should I put more into the index fund?",
    paraphrase: "Am I investing enough for my pension?",
  },
  {
    title: "Meeting hours",
    summary: "The user works from Toronto, takes no meetings before ten, and keeps Fridays free for focused work.",
    sameWords: "Schedule a meeting for Friday",
    paraphrase: "When am I available for a call?",
  },
  {
    title: "Kitchen renovation",
    summary: "The kitchen renovation has a budget of 15,000 euros, with oak cabinets. The contractor starts in April.",
    sameWords: "When does the kitchen contractor start?",
    paraphrase: "How much can we spend on remodelling the house?",
  },
  {
    title: "Passport renewal",
    summary: "The user's passport expires in September. They have the photos, and still have to book an appointment.",
    sameWords: "What is left to do for my passport?",
    paraphrase: "Are my travel documents still valid?",
  },
  {
    title: "Newsletter launch",
    summary: "The user is launching a weekly newsletter on birdwatching, called Field Notes, and has 120 subscribers.",
    sameWords: "Draft the next newsletter",
    paraphrase: "How can I grow the audience of my mailing list?",
  },
];

/** No conversation helps with these. */
export const UNRELATED_QUERIES = [
  "What is the capital of Mongolia?",
  "Explain how black holes form",
  "Thanks, that is all for now",
  "Hello!",
  "What is 17 times 23?",
  "Write a haiku about autumn",
  "Who won the World Cup in 1998?",
  "I need a regex that matches a hex colour",
  "Tell me a joke",
  "How does a bill become a law?",
  "I want to understand the rules of chess",
  "Why is the sky blue?",
  "Give me a short history of the Roman Empire",
  "No, try again",
  "How do I close my user account on a forum?",
];

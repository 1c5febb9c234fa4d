pages:
  instructions: |
    # How it works

    You will see pictures, one at a time. Each belongs to one of {count} groups: **{names}**. Your
    task is to learn which is which.
  about_stimuli: |
    Only what a picture looks like decides its group. Where it appears on the screen does not.
  practice: |
    # Try the answers

    Nothing is scored yet.
  training_intro: |
    # Part 1: learning

    After each answer you will see the right group. Mistakes are part of learning, so just give your
    best guess.
  break_until_learned: |
    # Take a short break
  test_intro: |
    # Part 2: on your own

    From now on you will not be told the right group, and some pictures may be new. Choose the group
    that fits best.
  debrief_answers: |
    ## How you sorted the pictures
  debrief: |
    ## What this study is about

    One theory says that we remember the examples that we have seen, and put something new into the
    group whose examples it resembles most, while attending to the features that matter. Your
    answers help to test it. Please do not tell others the groups before they have taken part.
words:
  step_look: Look at the picture. Here are some examples.
  step_choose: Choose its group. When you are not sure, give your best guess.
  step_learn: See the right answer. At first you can only guess, and soon you will get a feel for it.
  examples: Examples of the pictures
  stimulus: The picture to sort
  practice_press: Press {name}
  practice_other_key: >-
    That was another key. Press the one marked on the keyboard above, whatever its letter is, or
    click the button.
  correct: Yes, {name}
  wrong: No, it is {name}
  too_slow: Too slow
  too_slow_training: Too slow. It is {name}
  block_score: "{correct} of {trials} right"
  criterion: This part ends early once you get {needed} of {trials} right in one round.
  debrief_score: In the last part, you were right on {percent} of the pictures that you had practiced.
  debrief_untrained: >-
    A picture marked “new” has no true group. It shows how you carry over what you have learned.
  your_answers: Your usual answer
  true_groups: The true groups
  times: "{count}/{all}"
  undecided: mixed
  unanswered: none
  untrained: new

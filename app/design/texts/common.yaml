# Any text may use {title} and {minutes}. Other names in braces work where the default has them.
pages:
  consent: |
    # {title}

    You are invited to take part in a study of how people sort what they see into groups. It takes
    about {minutes} minutes.

    - **What is stored:** your answers, how long they took, the kind of device and the size at which
      it shows things. If a recruiting service sent you, your ID there is stored too. Your name and
      network address are not.
    - **What it is for:** research and teaching. Answers may be shared without anything that
      identifies you.
    - **It is your choice:** you can stop at any time. Under “Pause or leave” you will find a
      private code, with which you can delete your answers then or later.
  declined: |
    # You have not taken part

    Nothing was stored. Thank you for having a look.
  wrong_device: |
    # Please use another device

    This study works only on {devices}. Open the same link there.
  study_paused: |
    # This study is paused

    It is not taking new participants at the moment. Please try again later.
  study_closed: |
    # This study has closed

    It takes no more participants. Thank you for your interest.
  study_full: |
    # This study is full

    It has all the participants that it needs for now. Thank you for your interest.
  study_bad_link: |
    # This link is incomplete

    It does not say who you are, so you could not be credited. Please start the study from
    {recruiter}. If you did, tell the researcher that the link is not set up correctly.
  study_already_finished: |
    # You have already taken part

    Each person can take part once. With your private code you can see your last page again.
  study_changed: |
    # This study has just been updated

    Please load it again before you start.
  returning: |
    # Welcome back

    Someone has started this study in this browser. Was that you?
  returning_finished: |
    # Welcome back

    Someone has already taken part in this browser. Was that you?
  returning_lost: |
    # Some answers have not arrived

    Someone has started this study in this browser, but the server has lost its record of them. If
    that was you, save your answers as a file and send it to the researcher. Once they have it, you
    can carry on here.
  enter_code: |
    # Your private code

    It has 16 letters. With it you can carry on where you stopped, or delete your answers.
  code_found: |
    # Welcome back

    You can go on to where you stopped, or withdraw and delete your answers.
  calibration: |
    # Measure your screen

    Hold a bank card, or any card of that size, against the screen. Move the slider until the
    outline is exactly as large as the card.
  recalibration: |
    # Please measure again

    The zoom or the screen has changed. Hold the card against the screen, and move the slider until
    the outline is exactly as large.
  too_small: |
    # The pictures do not fit

    Make this window larger or turn your device, then measure again. If they still do not fit, this
    screen is too small for the study.
  check: |
    # A quick check

    These questions make sure that the instructions were clear.
  failed_check: |
    # The study ends here

    The answers to the check did not match the instructions, so you cannot go on. Thank you for your
    time.
  break: |
    # Take a short break

    You have finished round {done} of {blocks} in this part.
  paused: |
    # Paused

    Take your time. You will carry on where you stopped.
  menu: |
    # Paused

    You can close this page and come back later.
  questions: |
    # A few last questions
  connecting: |
    # One moment
  saving: |
    # Saving your answers

    Please keep this page open.
  unsent: |
    The server cannot be reached, so some of your answers have not arrived yet. This page keeps
    trying. If you cannot wait, save them as a file and send it to the researcher.
  lost: |
    The server has lost its record of you, but your answers are still in this browser. Please save
    them as a file and send it to the researcher. Once they have it, this page goes on by itself.
  done: |
    # Done. Thank you!

    All of your answers are saved.
  debrief: |
    ## What this study is about

    It looks at how people sort what they see into groups. Please do not tell others the details
    before they have taken part.
  withdraw_warning: |
    # Withdraw from the study?

    All of your answers will be deleted. This cannot be undone.
  withdrawing: |
    # Deleting your answers

    Please keep this page open until the server has confirmed it.
  withdrawn: |
    # You have withdrawn

    Your answers have been deleted. You can close this page.
  elsewhere: |
    # This study is open somewhere else

    You have carried on in another tab or on another device. You can close this page, or continue
    here instead.
  gone: |
    # Your answers have been deleted

    You withdrew, or the researcher removed them. Nothing more is being stored.
  problem: |
    # Something went wrong

    Continue to carry on where you stopped. If this happens again, save your answers as a file and
    send it to the researcher, with the message below.
words:
  loading: Loading. If nothing happens, reload this page and make sure that JavaScript is on.
  pilot: Pilot run. These answers are kept apart from the real data.
  progress: Progress
  offline: No connection. Keep this page open, and it will keep trying.
  continue: Continue
  back: Back
  try_again: Try again
  space_hint: or press the space bar
  agree: I agree to take part
  decline: No, thank you
  same_person: Yes, continue
  new_person: No, I am a new person
  next_person: Clear this page for the next person
  already_started: I have already started
  have_code: I have a private code
  code_label: Private code
  bad_code: That code does not belong to this study. Please check each letter.
  private_code: Your private code
  private_code_use: >-
    Write it down. At the same link, it lets you come back on any device or delete your answers.
  device_computer: a computer
  device_tablet: a tablet
  device_phone: a phone
  card_size: Size of the outline
  show_instructions: Read the instructions again
  answer_all: Please answer every question.
  check_wrong: That is not quite right. The instructions are below. Please try again.
  check_wrong_limited: "That is not quite right. The instructions are below. Attempts left: {left}."
  optional: (optional)
  answer_needed: "Please answer: {question}"
  answer_too_long: "Please use at most {limit} characters for: {question}"
  open_menu: Pause or leave
  withdraw: Withdraw
  withdraw_confirm: Delete my answers
  save_file: Save my answers as a file
  exit_code: Your code for the recruiting service
  exit_link: Return to {recruiter}

# Kept out of tuning: read only their totals. In the format of tuning.yaml, and model-labelled too.

- path: office.md
  kind: prose
  ask: "The printer has moved to the third floor. Update the page."
  page: |
    # Office

    The printer is on the second floor.

    Visitors must sign in at the desk.
  was: "second"
  becomes: "third"

- path: talk.md
  kind: prose
  ask: "Change the title to Final talk"
  page: |
    # Draft talk

    Open with the story about the lost backup.

    Keep it under twenty minutes.
  was: "Draft talk"
  becomes: "Final talk"

- path: release.md
  kind: prose
  ask: "After the paragraph \"Tag the commit.\", add a paragraph that says \"Build the packages.\""
  page: |
    # Release

    Tag the commit.

    Announce it on the forum.
  was: "commit.\n"
  becomes: "commit.\n\nBuild the packages.\n"

- path: review.md
  kind: prose
  ask: "Delete the word \"very\"."
  page: |
    # Review

    The hotel was very quiet and the staff were kind.
  was: "very "
  becomes: ""

- path: contact.md
  kind: prose
  ask: "Update the phone number to 555-0199."
  page: |
    # Contact

    Write to help@example.org or call 555-0134.

    We answer within two days.
  was: "555-0134"
  becomes: "555-0199"

- path: reading.md
  kind: list
  ask: "Add Middlemarch at the end of the list."
  page: |
    # Reading

    - Dune
    - Emma
    - Ulysses
  was: "- Ulysses\n"
  becomes: "- Ulysses\n- Middlemarch\n"

- path: tools.md
  kind: list
  ask: "Delete the broken saw item."
  page: |
    # Tools

    In the shed:

    - hammer
    - broken saw
    - ladder

    Ask before borrowing.
  was: "- broken saw\n"
  becomes: ""

- path: colours.md
  kind: list
  ask: "Replace mustard with coral."
  page: |
    # Palette

    - navy
    - mustard
    - olive
  was: "mustard"
  becomes: "coral"

- path: weekend.md
  kind: tasks
  ask: "Check off the task about the lawn."
  page: |
    # Weekend

    - [x] Clean the oven
    - [ ] Wash the car
    - [ ] Mow the lawn
  was: "[ ] Mow"
  becomes: "[x] Mow"

- path: errands.md
  kind: tasks
  ask: "I posted the parcel. Tick it."
  page: |
    # Errands

    - [ ] Post the parcel
    - [ ] Collect the glasses
    - [ ] Buy stamps
  was: "[ ] Post"
  becomes: "[x] Post"

- path: thesis.md
  kind: tasks
  ask: "Chapter 2 is now due on Thursday, not Tuesday."
  page: |
    # Thesis

    - [x] Outline
    - [ ] Send chapter 2 by Tuesday
    - [ ] Print the figures
  was: "Tuesday"
  becomes: "Thursday"

- path: servers.md
  kind: table
  ask: "Change the port of beta to 9191."
  page: |
    # Servers

    | Name | Region | Port |
    |---|---|---|
    | alpha | east | 8080 |
    | beta | west | 9090 |
  was: "9090"
  becomes: "9191"

- path: plants.md
  kind: table
  ask: "Add a row to the table: Basil, sun, weekly."
  page: |
    # Plants

    | Plant | Light | Water |
    | --- | --- | --- |
    | Fern | shade | daily |
    | Cactus | sun | monthly |
  was: "monthly |\n"
  becomes: "monthly |\n| Basil | sun | weekly |\n"

- path: posts/tides.md
  kind: front matter
  ask: "Set the status to published."
  page: |
    ---
    title: Tides
    status: draft
    ---

    # Tides

    The moon pulls the sea.
  was: "draft"
  becomes: "published"

- path: bugs/crash.md
  kind: front matter
  ask: "Raise the priority to high."
  page: |
    ---
    id: 42
    priority: low
    owner: platform
    ---

    # Crash on start

    It happens with an empty folder.
  was: "low"
  becomes: "high"

- path: posts/comets.md
  kind: front matter
  ask: "Set published to true."
  page: |
    ---
    title: Comets
    published: false # until reviewed
    ---

    A comet is mostly ice.
  was: "false"
  becomes: "true"

- path: chores.md
  kind: CRLF
  ask: "Mark Water the plants as complete."
  page: |
    # Chores

    - [ ] Empty the bins
    - [ ] Water the plants
  was: "[ ] Water"
  becomes: "[x] Water"

- path: 计划.md
  kind: Chinese
  ask: "把周五改成周三。"
  page: |
    # 计划

    周五之前提交报告。

    预算不变。
  was: "周五"
  becomes: "周三"

- path: 会议.md
  kind: Chinese
  ask: "会议地点改为上海。"
  page: |
    # 会议

    会议在北京举行，时间是下午三点。
  was: "北京"
  becomes: "上海"

- path: 书单.md
  kind: Chinese
  ask: "从书单里去掉西游记。"
  page: |
    # 书单

    - 红楼梦
    - 西游记
    - 水浒传

    每月读一本。
  was: "- 西游记\n"
  becomes: ""

- path: harbour.md
  kind: long page
  ask: "The timber costs 21000 now. Update the table."
  page: &long |
    ---
    title: Harbour project
    stage: planning
    ---

    # Harbour project

    The old pier will be rebuilt over two summers. The ferry keeps running from the north quay meanwhile.

    ## Decisions

    - Use larch for the deck
    - Keep the stone steps
    - Light the path at night

    ## Costs

    | Work | Cost |
    | --- | --- |
    | Survey | 4000 |
    | Timber | 18000 |
    | Lighting | 6500 |

    ## Next

    - [x] Ask the council
    - [ ] Get three quotes
    - [ ] Tell the ferry company

    Questions go to the harbour office.
  was: "18000"
  becomes: "21000"

- path: harbour.md
  kind: long page
  ask: "Set the stage to building."
  page: *long
  was: "planning"
  becomes: "building"

- path: club.md
  kind: prose
  ask: "We now play in the town hall instead of the library."
  page: |
    # Chess club

    We play every Thursday in the library.

    Beginners are welcome.
  was: "library"
  becomes: "town hall"

- path: letter.md
  kind: prose
  ask: "Take out the word \"very\"."
  page: |
    # Letter

    Thank you for the very kind invitation.

    I will come by train.
  was: "very "
  becomes: ""

- path: contact.md
  kind: prose
  ask: "Update the phone number to 555-0199."
  page: |
    # Contact

    Write to help@example.com or call 555-0100.
  was: "0100"
  becomes: "0199"

- path: plants.md
  kind: list
  ask: "Drop mint from the list."
  page: |
    # Plants

    - basil
    - mint
    - thyme
    - sage
  was: "- mint\n"
  becomes: ""

- path: films.md
  kind: list
  ask: "Add Casablanca."
  page: |
    # Films

    * Alien
    * Brazil
  was: "Brazil\n"
  becomes: "Brazil\n* Casablanca\n"

- path: errands.md
  kind: tasks
  ask: "Complete the coat task."
  page: |
    # Errands

    - [ ] Post the parcel
    - [x] Buy stamps
    - [ ] Collect the coat
  was: "[ ] Collect"
  becomes: "[x] Collect"

- path: office-todo.md
  kind: tasks
  ask: "Add a to-do for \"Renew the domain\"."
  page: |
    # Today

    - [ ] Answer mail
    - [x] Stand-up
  was: "Stand-up\n"
  becomes: "Stand-up\n- [ ] Renew the domain\n"

- path: menu.md
  kind: table
  ask: "Raise the price of Pasta to 12."
  page: |
    # Menu

    | Dish | Price |
    | --- | --- |
    | Soup | 6 |
    | Pasta | 11 |
    | Cake | 5 |
  was: "11"
  becomes: "12"

- path: lakes.md
  kind: table
  ask: "Add a row: Maggiore, 372"
  page: |
    # Lakes

    | Lake | Depth |
    | --- | --- |
    | Garda | 346 |
    | Como | 425 |
  was: "425 |\n"
  becomes: "425 |\n| Maggiore | 372 |\n"

- path: paper.md
  kind: front matter
  ask: "Change the priority from low to high."
  page: |
    ---
    title: Tides
    priority: low
    year: 2025
    ---

    The moon moves the sea.
  was: "low"
  becomes: "high"

- path: cheese.md
  kind: front matter
  ask: "Delete the source property."
  page: |
    ---
    title: Cheese
    rating: 3
    source: market
    ---

    Soft and salty.
  was: "source: market\n"
  becomes: ""

- path: fees.md
  kind: CRLF
  ask: "Parking should be 4 euros."
  page: |
    # Fees

    Entry costs 8 euros.
    Parking costs 3 euros.
  was: "3"
  becomes: "4"

- path: kit.md
  kind: CRLF
  ask: "Change torch to headlamp."
  page: |
    # Kit

    - rope
    - torch
    - map
  was: "torch"
  becomes: "headlamp"

- path: 旅行.md
  kind: Chinese
  ask: "把上海改成杭州。"
  page: |
    # 旅行

    我们打算坐火车去上海。
  was: "上海"
  becomes: "杭州"

- path: 水果.md
  kind: Chinese
  ask: "从列表中去掉葡萄。"
  page: |
    # 水果

    - 香蕉
    - 葡萄
    - 西瓜
  was: "- 葡萄\n"
  becomes: ""

- path: title.md
  kind: prose
  ask: "Change the title to Rye bread."
  page: |
    # Untitled

    Notes on baking with rye.
  was: "Untitled"
  becomes: "Rye bread"

- path: gear.md
  kind: list
  ask: "We need 6 sleeping bags."
  page: |
    # Gear

    - 2 tents
    - 4 sleeping bags
    - 1 stove
  was: "4"
  becomes: "6"

- path: race.md
  kind: prose
  ask: "Move the start to 10am."
  page: |
    # Race

    The race starts at 9am at the bridge.
  was: "9am"
  becomes: "10am"

- path: wifi.md
  kind: prose
  ask: "Change the checkout time to 10."
  page: |
    # Guests

    The network is called Harbour. Checkout is at 11.
  was: "11"
  becomes: "10"

- path: review.md
  kind: prose
  ask: "Delete the paragraph about breakfast."
  page: |
    # Review

    The hotel was clean and quiet.

    Breakfast was poor.

    We would stay again.
  was: "Breakfast was poor.\n\n"
  becomes: ""

- path: idea.md
  kind: prose
  ask: "Add \"Start with the old town.\" at the end as its own paragraph."
  page: |
    # Idea

    A map of every public bench.
  was: "bench.\n"
  becomes: "bench.\n\nStart with the old town.\n"

- path: colours.md
  kind: list
  ask: "Insert yellow between red and green."
  page: |
    # Colours

    - red
    - green
    - blue
  was: "- red\n"
  becomes: "- red\n- yellow\n"

- path: morning.md
  kind: list
  ask: "Make the run 8 km."
  page: |
    # Morning

    1. Stretch
    2. Run 5 km
    3. Shower
  was: "5"
  becomes: "8"

- path: visa.md
  kind: tasks
  ask: "Tick \"Fill in the form\"."
  page: |
    # Visa

    - [x] Take a photo
    - [ ] Fill in the form
    - [ ] Pay the fee
  was: "[ ] Fill"
  becomes: "[x] Fill"

- path: shed.md
  kind: tasks
  ask: "We don't need to buy a lock. Remove that task."
  page: |
    # Shed

    - [ ] Sand the door
    - [ ] Buy a lock
    - [x] Sweep
  was: "- [ ] Buy a lock\n"
  becomes: ""

- path: courses.md
  kind: table
  ask: "Change the room for Maths to C3."
  page: |
    # Courses

    | Course | Room | Day |
    | --- | --- | --- |
    | Latin | A1 | Monday |
    | Maths | B2 | Friday |
  was: "B2"
  becomes: "C3"

- path: coins.md
  kind: table
  ask: "Delete the Crown row."
  page: |
    | Coin | Year |
    | --- | --- |
    | Florin | 1921 |
    | Crown | 1953 |
    | Penny | 1967 |
  was: "| Crown | 1953 |\n"
  becomes: ""

- path: kelp.md
  kind: front matter
  ask: "Add plants to the tags."
  page: |
    ---
    title: Kelp
    tags: [sea, food]
    ---

    Kelp grows fast.
  was: "food]"
  becomes: "food, plants]"

- path: minutes.md
  kind: CRLF
  ask: "Add the item \"Thanked the volunteers\"."
  page: |
    # Minutes

    - Approved the budget
    - Chose a date
  was: "date\n"
  becomes: "date\n- Thanked the volunteers\n"

- path: 菜谱.md
  kind: Chinese
  ask: "把二十分钟改成三十分钟。"
  page: |
    # 菜谱

    小火煮二十分钟，然后加盐。
  was: "二十"
  becomes: "三十"

- path: 作业.md
  kind: Chinese
  ask: "把“写作文”标记为完成。"
  page: |
    # 作业

    - [ ] 背单词
    - [ ] 写作文
  was: "[ ] 写"
  becomes: "[x] 写"

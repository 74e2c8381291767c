# The tasks whose failures may be read when tuning. Written and labelled by a model.
# The expected file is `page` with its one `was` replaced by `becomes`.

- path: launch.md
  kind: prose
  ask: "Move the launch from March to April."
  page: |
    # Launch

    We plan to launch in March, once the audit is over.

    The budget is fixed.
  was: "March"
  becomes: "April"

- path: notes/garden.md
  kind: prose
  ask: "Fix the spelling mistake \"watter\"."
  page: |
    # Garden

    The tomatoes need watter every morning.
    The roses are fine for now.
  was: "watter"
  becomes: "water"

- path: retro.md
  kind: prose
  ask: "Rename the heading \"Bad things\" to \"Problems\"."
  page: |
    # Retro

    ## Good

    Releases were calm.

    ## Bad things

    The build is slow.
  was: "Bad things"
  becomes: "Problems"

- path: lease.md
  kind: prose
  ask: "The rent is now 990 euros."
  page: |
    # Lease

    The rent is 950 euros a month.
    The deposit is 1900 euros.
    Notice is three months.
  was: "950"
  becomes: "990"

- path: journal/monday.md
  kind: prose
  ask: "Add a new paragraph at the end: It rained all evening."
  page: |
    # Monday

    Walked to the harbour before work.
  was: "work.\n"
  becomes: "work.\n\nIt rained all evening.\n"

- path: setup.md
  kind: prose
  ask: "Append the sentence \"Restart afterwards.\" to the line about the driver."
  page: |
    # Setup

    Install the driver first.

    Then plug in the scanner.
  was: "first."
  becomes: "first. Restart afterwards."

- path: bio.md
  kind: prose
  ask: "Remove the sentence about bees."
  page: |
    # About

    I repair old radios. I also keep bees. My shop opens at nine.
  was: " I also keep bees."
  becomes: ""

- path: memo.md
  kind: prose
  ask: "Delete the paragraph that says it is not for sharing."
  page: |
    # Memo

    The lift is out of order.

    This draft is not for sharing.

    Please use the stairs.
  was: "This draft is not for sharing.\n\n"
  becomes: ""

- path: quote.md
  kind: prose
  ask: "Replace Sunday with Monday."
  page: |
    # Sign

    The sign says “Closed on Sunday” in red.

    It’s been there for years.
  was: "Sunday"
  becomes: "Monday"

- path: safety.md
  kind: prose
  ask: "Make the word Never bold."
  page: |
    # Safety

    Never leave the kiln running overnight.

    Wear gloves.
  was: "Never"
  becomes: "**Never**"

- path: shopping.md
  kind: list
  ask: "Add butter to the list."
  page: |
    # Shopping

    - apples
    - bread
    - coffee
  was: "- coffee\n"
  becomes: "- coffee\n- butter\n"

- path: packing.md
  kind: list
  ask: "Remove the umbrella from the list."
  page: |
    # Packing

    - passport
    - charger
    - umbrella
    - boots
  was: "- umbrella\n"
  becomes: ""

- path: soup.md
  kind: list
  ask: "Use 3 carrots instead of 2."
  page: |
    # Lentil soup

    ## Ingredients

    - 200 g lentils
    - 2 carrots
    - 1 onion

    ## Method

    Simmer for 30 minutes.
  was: "2 carrots"
  becomes: "3 carrots"

- path: cities.md
  kind: list
  ask: "Insert Barcelona after Madrid."
  page: |
    # Route

    * Lisbon
    * Madrid
    * Paris
  was: "* Madrid\n"
  becomes: "* Madrid\n* Barcelona\n"

- path: steps.md
  kind: list
  ask: "Add a fourth step: Wait five minutes"
  page: |
    # Tea

    1. Boil the water
    2. Warm the pot
    3. Add the leaves
  was: "leaves\n"
  becomes: "leaves\n4. Wait five minutes\n"

- path: market.md
  kind: list
  ask: "Add cherries to the end of the Fruit list."
  page: |
    # Market

    ## Fruit

    - pears
    - plums

    ## Vegetables

    - leeks
    - kale
  was: "- plums\n"
  becomes: "- plums\n- cherries\n"

- path: ideas.md
  kind: list
  ask: "I gave up on the board game. Take it off the list."
  page: |
    # Ideas

    - A podcast about maps
    - A board game for two
    - A cookbook for students
  was: "- A board game for two\n"
  becomes: ""

- path: todo.md
  kind: tasks
  ask: "Mark \"Pay the water bill\" as done."
  page: |
    # To do

    - [ ] Call the dentist
    - [ ] Pay the water bill
    - [ ] Book the train
  was: "[ ] Pay"
  becomes: "[x] Pay"

- path: sprint.md
  kind: tasks
  ask: "Add a task: Update the changelog"
  page: |
    # Sprint

    - [x] Draft the schema
    - [ ] Write the importer
  was: "importer\n"
  becomes: "importer\n- [ ] Update the changelog\n"

- path: move.md
  kind: tasks
  ask: "Uncheck \"Cancel the internet\", it is not done yet."
  page: |
    # Moving

    - [x] Hire a van
    - [x] Cancel the internet
    - [ ] Return the keys
  was: "[x] Cancel"
  becomes: "[ ] Cancel"

- path: party.md
  kind: tasks
  ask: "Delete the balloons task."
  page: |
    # Party

    - [x] Send invitations
    - [ ] Order balloons
    - [ ] Bake the cake
  was: "- [ ] Order balloons\n"
  becomes: ""

- path: house.md
  kind: tasks
  ask: "Add an unchecked task \"Oil the gate\" after \"Fix the tap\"."
  page: |
    # House

    - [ ] Paint the fence
    - [ ] Fix the tap

    Last checked in May.
  was: "tap\n"
  becomes: "tap\n- [ ] Oil the gate\n"

- path: stock.md
  kind: table
  ask: "Set the count of Folders to 25."
  page: |
    # Stock

    | Item | Count |
    | --- | --- |
    | Pens | 12 |
    | Folders | 30 |
    | Staplers | 4 |
  was: "30"
  becomes: "25"

- path: prices.md
  kind: table
  ask: "Add a row for Juice with the price 3.50."
  page: |
    # Prices

    | Drink | Price |
    | --- | --- |
    | Tea | 2.50 |
    | Coffee | 3.00 |
  was: "3.00 |\n"
  becomes: "3.00 |\n| Juice | 3.50 |\n"

- path: rooms.md
  kind: table
  ask: "Remove the Cellar row from the table."
  page: |
    # Rooms

    | Room | Seats |
    | --- | --- |
    | Attic | 6 |
    | Cellar | 10 |
    | Library | 20 |
  was: "| Cellar | 10 |\n"
  becomes: ""

- path: status.md
  kind: table
  ask: "In the table, change the state of Search to closed."
  page: |
    # Status

    | Part | State |
    | --- | --- |
    | Login | open |
    | Search | open |
    | Export | closed |
  was: "Search | open"
  becomes: "Search | closed"

- path: timetable.md
  kind: table
  ask: "Tuesday's class is Weaving now."
  page: |
    # Timetable

    | Day     | Class   |
    |---------|---------|
    | Monday  | Pottery |
    | Tuesday | Drawing |
  was: "Drawing"
  becomes: "Weaving"

- path: trains.md
  kind: table
  ask: "Delete the row for Bruges."
  page: |
    # Trains

    | From | Leaves |
    | --- | --- |
    | Ghent | 08:15 |
    | Bruges | 09:40 |
    | Liège | 11:05 |

    Tickets are sold on board.
  was: "| Bruges | 09:40 |\n"
  becomes: ""

- path: posts/owls.md
  kind: front matter
  ask: "Change the date in the front matter to 2026-04-15."
  page: |
    ---
    title: Owls
    date: 2026-03-01
    tags: [birds]
    ---

    Owls hunt at night.
  was: "2026-03-01"
  becomes: "2026-04-15"

- path: posts/bread.md
  kind: front matter
  ask: "Add \"lang: en\" to the front matter, after the draft line."
  page: |
    ---
    title: Bread
    draft: true
    ---

    Flour, water, salt and time.
  was: "true\n"
  becomes: "true\nlang: en\n"

- path: posts/moss.md
  kind: front matter
  ask: "Remove the layout field from the front matter."
  page: |
    ---
    title: Moss
    layout: wide
    public: false
    ---

    Moss grows on the north side.
  was: "layout: wide\n"
  becomes: ""

- path: posts/rivers.md
  kind: front matter
  ask: "Add the tag travel after maps."
  page: |
    ---
    title: Rivers
    tags: [water, maps]
    ---

    Rivers shape the land.
  was: "maps]"
  becomes: "maps, travel]"

- path: meeting.md
  kind: CRLF
  ask: "Change the time to 14:30."
  page: |
    # Meeting

    We meet at 10:00 in room B.

    Bring the slides.
  was: "10:00"
  becomes: "14:30"

- path: agenda.md
  kind: CRLF
  ask: "Add \"Office move\" as the last item."
  page: |
    # Agenda

    - Budget
    - Hiring
  was: "- Hiring\n"
  becomes: "- Hiring\n- Office move\n"

- path: guests.md
  kind: CRLF
  ask: "Remove shellfish."
  page: |
    # Allergies

    - peanuts
    - shellfish
    - sesame
  was: "- shellfish\n"
  becomes: ""

- path: version.md
  kind: CRLF
  ask: "Bump the version to 1.5.0."
  page: |
    # Changelog

    The current version is 1.4.2.
    It needs Python 3.11.
  was: "1.4.2"
  becomes: "1.5.0"

- path: 购物.md
  kind: Chinese
  ask: "在清单最后加上鸡蛋。"
  page: |
    # 购物清单

    - 苹果
    - 牛奶
  was: "- 牛奶\n"
  becomes: "- 牛奶\n- 鸡蛋\n"

- path: 行李.md
  kind: Chinese
  ask: "删除“雨伞”这一项。"
  page: |
    # 行李

    - 护照
    - 雨伞
    - 充电器
  was: "- 雨伞\n"
  becomes: ""

- path: 待办.md
  kind: Chinese
  ask: "把“交房租”标记为已完成。"
  page: |
    # 待办

    - [ ] 写周报
    - [ ] 交房租
    - [ ] 买菜
  was: "[ ] 交房租"
  becomes: "[x] 交房租"

- path: 价格.md
  kind: Chinese
  ask: "把红茶的价格改成 25。"
  page: |
    # 价格

    | 商品 | 价格 |
    | --- | --- |
    | 绿茶 | 18 |
    | 红茶 | 22 |
  was: "22"
  becomes: "25"

- path: harbour.md
  kind: long page
  ask: "Use oak for the deck instead of larch."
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
  was: "larch"
  becomes: "oak"

- path: harbour.md
  kind: long page
  ask: "Add \"Build a shelter\" as the last decision."
  page: *long
  was: "at night\n"
  becomes: "at night\n- Build a shelter\n"

- path: harbour.md
  kind: long page
  ask: "Mark the quotes task as done."
  page: *long
  was: "[ ] Get"
  becomes: "[x] Get"

- path: harbour.md
  kind: long page
  ask: "Delete the decision about the stone steps."
  page: *long
  was: "- Keep the stone steps\n"
  becomes: ""

- path: plan.md
  kind: prose
  ask: "In plan.md, change Friday to Monday."
  page: |
    # Plan

    Write the report by Friday.
  was: "Friday"
  becomes: "Monday"

- path: note.md
  kind: prose
  ask: "Fix the typo."
  page: |
    # Note

    This is teh first draft of the essay.
  was: "teh"
  becomes: "the"

- path: todo.md
  kind: tasks
  ask: "Tick off 'call mom' in todo.md."
  page: |
    # Todo

    - [ ] buy milk
    - [ ] call mom
    - [ ] walk dog
  was: "[ ] call"
  becomes: "[x] call"

- path: list.md
  kind: list
  ask: "Add bread to the end of the list in list.md."
  page: |
    # Groceries

    - milk
    - eggs
  was: "- eggs\n"
  becomes: "- eggs\n- bread\n"

- path: team.md
  kind: table
  ask: "Change Bob's age to 42."
  page: |
    | Name | Age |
    |---|---|
    | Ann | 30 |
    | Bob | 41 |
  was: "41"
  becomes: "42"

- path: team.md
  kind: table
  ask: "Add Cy as a Designer to the table."
  page: |
    | Name | Role |
    | --- | --- |
    | Ann | Dev |
    | Bob | QA |
  was: "QA |\n"
  becomes: "QA |\n| Cy | Designer |\n"

- path: a.md
  kind: front matter
  ask: "Change the author to Lee."
  page: |
    ---
    title: Notes
    author: Kim
    ---
    Hello.
  was: "Kim"
  becomes: "Lee"

- path: a.md
  kind: front matter
  ask: "Add the tag urgent."
  page: |
    ---
    title: Notes
    tags:
      - work
      - ideas
    ---
    Hello.
  was: "ideas\n"
  becomes: "ideas\n  - urgent\n"

- path: a.md
  kind: front matter
  ask: "Delete the draft line."
  page: |
    ---
    title: Notes
    draft: true
    weight: 3
    ---
    Hello.
  was: "draft: true\n"
  becomes: ""

- path: m.md
  kind: prose
  ask: "Move the meeting to Wednesday."
  page: |
    # Meeting

    The meeting is on Tuesday at 3pm.
  was: "Tuesday"
  becomes: "Wednesday"

- path: m.md
  kind: prose
  ask: "Delete the second line from m.md."
  page: |
    # Notes

    First line.
    Second line.
    Third line.
  was: "Second line.\n"
  becomes: ""

- path: m.md
  kind: prose
  ask: "Append the line 'Stopped the engine.' at the end."
  page: |
    # Log

    Started the engine.
  was: "engine.\n"
  becomes: "engine.\nStopped the engine.\n"

- path: t.md
  kind: prose
  ask: "Rename the title to New Title."
  page: |
    # Old Title

    Some text here.
  was: "Old Title"
  becomes: "New Title"

- path: b.md
  kind: prose
  ask: "Increase the food budget to $300."
  page: |
    # Budget

    We have $500 for travel and $200 for food.
  was: "200"
  becomes: "300"

- path: z.md
  kind: Chinese
  ask: "把“公园”换成“海边”。"
  page: |
    # 笔记

    今天天气很好，我们去公园散步。
  was: "公园"
  becomes: "海边"

- path: z.md
  kind: Chinese
  ask: "添加一个任务：预订机票"
  page: |
    # 任务

    - [ ] 整理文档
    - [ ] 回复邮件
  was: "邮件\n"
  becomes: "邮件\n- [ ] 预订机票\n"

- path: z.md
  kind: Chinese
  ask: "删掉“请带电脑。”这句话。"
  page: |
    # 通知

    明天上午九点开会。请带电脑。
  was: "请带电脑。"
  becomes: ""

- path: z.md
  kind: Chinese
  ask: "负责人改成小李。"
  page: |
    # 项目

    负责人：小王

    截止日期：五月一日
  was: "小王"
  becomes: "小李"

- path: l.md
  kind: prose
  ask: "Change the link to point to https://new.example.com"
  page: |
    # Links

    See [the docs](http://old.example.com) for more.
  was: "http://old"
  becomes: "https://new"

- path: r.md
  kind: list
  ask: "Bake for 25 minutes instead."
  page: |
    # Recipe

    1. Mix flour
    2. Add eggs
    3. Bake for 20 minutes
  was: "20"
  becomes: "25"

- path: w.md
  kind: tasks
  ask: "I finished reviewing the contract."
  page: |
    # Week

    - [x] Send invoice
    - [ ] Review contract
    - [ ] Book flights
  was: "[ ] Review"
  becomes: "[x] Review"

- path: w.md
  kind: tasks
  ask: "Remove the task Book flights."
  page: |
    # Week

    - [x] Send invoice
    - [ ] Review contract
    - [ ] Book flights
  was: "- [ ] Book flights\n"
  becomes: ""

- path: f.md
  kind: list
  ask: "Change banana to blueberry."
  page: |
    # Fruit

    - apple
    - banana
    - cherry
  was: "banana"
  becomes: "blueberry"

- path: d.md
  kind: prose
  ask: "Replace \"Run it.\" with \"Run it twice a day.\""
  page: |
    # Doc

    ## Intro

    Hello.

    ## Usage

    Run it.
  was: "Run it."
  becomes: "Run it twice a day."

- path: p.md
  kind: table
  ask: "Update the price of Pear to 1.10 in p.md."
  page: |
    # Prices

    | Item | Price | Stock |
    | --- | --- | --- |
    | Apple | 1.20 | 10 |
    | Pear | 0.90 | 5 |
  was: "0.90"
  becomes: "1.10"

- path: c.md
  kind: prose
  ask: "Remove the word lazy."
  page: |
    # Cat

    The quick brown fox jumps over the lazy dog.
  was: "lazy "
  becomes: ""

- path: trip.md
  kind: prose
  ask: "Change the return date to 21 June."
  page: |
    # Trip

    We leave on 12 June and come back on 19 June.
  was: "19"
  becomes: "21"

- path: office.md
  kind: prose
  ask: "The printer is on the third floor now. Update the note."
  page: |
    # Office

    The printer is on the second floor, next to the kitchen.
  was: "second"
  becomes: "third"

- path: essay.md
  kind: prose
  ask: "Correct the misspelled word."
  page: |
    # Essay

    The results were definately surprising.
  was: "definately"
  becomes: "definitely"

- path: notice.md
  kind: prose
  ask: "Delete the sentence \"It opens again on Friday.\""
  page: |
    # Notice

    The pool is closed today. It opens again on Friday.
  was: " It opens again on Friday."
  becomes: ""

- path: diary.md
  kind: prose
  ask: "Add the sentence \"The evening was mild.\" as a new paragraph."
  page: |
    # Diary

    The morning was cold.
  was: "cold.\n"
  becomes: "cold.\n\nThe evening was mild.\n"

- path: guide.md
  kind: prose
  ask: "Change the heading Install to Setup."
  page: |
    # Guide

    ## Install

    Download the file.

    ## Use

    Open it.
  was: "Install"
  becomes: "Setup"

- path: books.md
  kind: list
  ask: "Add Middlemarch to the reading list."
  page: |
    # Books

    - Dune
    - Emma
    - Ulysses
  was: "Ulysses\n"
  becomes: "Ulysses\n- Middlemarch\n"

- path: tools.md
  kind: list
  ask: "Replace the saw with a chisel."
  page: |
    # Tools

    - hammer
    - saw
    - drill
  was: "saw"
  becomes: "chisel"

- path: route.md
  kind: list
  ask: "Put Tromsø at the top of the list."
  page: |
    # Stops

    - Oslo
    - Bergen
  was: "- Oslo\n"
  becomes: "- Tromsø\n- Oslo\n"

- path: deploy.md
  kind: list
  ask: "Delete the last step."
  page: |
    # Deploy

    1. Build
    2. Test
    3. Ship
  was: "3. Ship\n"
  becomes: ""

- path: chores.md
  kind: tasks
  ask: "I mowed the lawn, tick it off."
  page: |
    # Chores

    - [ ] Wash the car
    - [ ] Mow the lawn
    - [ ] Clean the oven
  was: "[ ] Mow"
  becomes: "[x] Mow"

- path: release.md
  kind: tasks
  ask: "Check off the second task."
  page: |
    # Release

    - [ ] Write notes
    - [ ] Tag the commit
    - [ ] Announce
  was: "[ ] Tag"
  becomes: "[x] Tag"

- path: study.md
  kind: tasks
  ask: "Mark the exercises as not done."
  page: |
    # Study

    - [x] Read chapter one
    - [x] Do the exercises
  was: "[x] Do"
  becomes: "[ ] Do"

- path: home.md
  kind: tasks
  ask: "Change \"Call the plumber\" to \"Call the electrician\"."
  page: |
    # Home

    - [ ] Call the plumber
    - [ ] Order wood
  was: "plumber"
  becomes: "electrician"

- path: scores.md
  kind: table
  ask: "Blue has 5 wins now."
  page: |
    # Scores

    | Team | Wins | Losses |
    | --- | --- | --- |
    | Red | 4 | 2 |
    | Blue | 3 | 3 |
  was: "Blue | 3"
  becomes: "Blue | 5"

- path: parts.md
  kind: table
  ask: "Add Washer with quantity 80."
  page: |
    | Part | Qty |
    |------|-----|
    | Bolt | 40 |
    | Nut | 55 |
  was: "55 |\n"
  becomes: "55 |\n| Washer | 80 |\n"

- path: shifts.md
  kind: table
  ask: "Take Tue out of the table."
  page: |
    # Shifts

    | Day | Desk |
    | --- | --- |
    | Mon | Front |
    | Tue | Back |
    | Wed | Front |
  was: "| Tue | Back |\n"
  becomes: ""

- path: servers.md
  kind: table
  ask: "Mark beta as down."
  page: |
    # Servers

    | Host | Port | State |
    | --- | --- | --- |
    | alpha | 80 | up |
    | beta | 443 | up |
  was: "443 | up"
  becomes: "443 | down"

- path: post.md
  kind: front matter
  ask: "Set the status to published."
  page: |
    ---
    title: Ferns
    status: draft
    ---

    # Ferns

    Ferns like shade.
  was: "draft"
  becomes: "published"

- path: talk.md
  kind: front matter
  ask: "Set draft to false."
  page: |
    ---
    title: Talk
    draft: true
    ---

    Slides are ready.
  was: "true"
  becomes: "false"

- path: bird.md
  kind: front matter
  ask: "Remove the tag draft."
  page: |
    ---
    title: Swifts
    tags: [birds, summer, draft]
    ---

    They sleep in flight.
  was: ", draft"
  becomes: ""

- path: stone.md
  kind: front matter
  ask: "Add a field category with the value geology."
  page: |
    ---
    title: Slate
    ---

    It splits into sheets.
  was: "Slate\n"
  becomes: "Slate\ncategory: geology\n"

- path: win.md
  kind: CRLF
  ask: "Change the status to approved."
  page: |
    # Report

    Status: pending
    Owner: finance
  was: "pending"
  becomes: "approved"

- path: list-win.md
  kind: CRLF
  ask: "The router is updated. Mark it done."
  page: |
    # Tasks

    - [ ] Back up the laptop
    - [ ] Update the router
  was: "[ ] Update"
  becomes: "[x] Update"

- path: lines.md
  kind: CRLF
  ask: "Change beta to delta."
  page: |
    alpha
    beta
    gamma
  was: "beta"
  becomes: "delta"

- path: log.md
  kind: CRLF
  ask: "Remove the line about lamps."
  page: |
    # Log

    Opened the shop.
    Sold two lamps.
    Closed early.
  was: "Sold two lamps.\n"
  becomes: ""

- path: 会议.md
  kind: Chinese
  ask: "把会议改到星期五。"
  page: |
    # 会议

    会议定在星期三下午两点。
  was: "星期三"
  becomes: "星期五"

- path: 书单.md
  kind: Chinese
  ask: "添加《水浒传》到列表，不要书名号。"
  page: |
    # 书单

    - 红楼梦
    - 西游记
  was: "西游记\n"
  becomes: "西游记\n- 水浒传\n"

- path: 周计划.md
  kind: Chinese
  ask: "洗衣服已经做完了，帮我勾上。"
  page: |
    # 周计划

    - [ ] 打扫房间
    - [ ] 洗衣服
  was: "[ ] 洗"
  becomes: "[x] 洗"

- path: 库存.md
  kind: Chinese
  ask: "在表格里加一行：尺子，7"
  page: |
    # 库存

    | 名称 | 数量 |
    | --- | --- |
    | 铅笔 | 10 |
    | 橡皮 | 4 |
  was: "4 |\n"
  becomes: "4 |\n| 尺子 | 7 |\n"

- path: faq.md
  kind: prose
  ask: "Shipping takes three days, not five."
  page: |
    # FAQ

    Shipping takes five days. Returns are free.
  was: "five"
  becomes: "three"

- path: intro.md
  kind: prose
  ask: "Remove the TODO line."
  page: |
    # Intro

    Welcome to the course.

    TODO: write more.

    See you on Monday.
  was: "TODO: write more.\n\n"
  becomes: ""

- path: week.md
  kind: list
  ask: "Under Next, add \"Update the docs\"."
  page: |
    # Week

    ## Done

    - Fixed the login

    ## Next

    - Write tests
  was: "tests\n"
  becomes: "tests\n- Update the docs\n"

- path: bake.md
  kind: list
  ask: "Reduce the sugar to 30 g."
  page: |
    # Scones

    - 250 g flour
    - 50 g sugar
    - 120 ml milk
  was: "- 50"
  becomes: "- 30"

- path: rent.md
  kind: prose
  ask: "Replace \"a balcony\" with \"a garden\"."
  page: |
    # Flat

    The flat has two rooms and a balcony.
  was: "balcony"
  becomes: "garden"

- path: call.md
  kind: prose
  ask: "Postpone the next call to 16 March."
  page: |
    # Call

    Next call: 9 March

    Topic: budget
  was: "9"
  becomes: "16"

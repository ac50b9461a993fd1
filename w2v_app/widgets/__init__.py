"""The parts that views are made of. None of them imports a view or the shell.

Choosing
    controls        sliders, menus and fields, whose values live in the link
    sidebar         the corpus and the model's settings
    vectors         the vectors in use: trained here, built in or uploaded
    data_menus      what those menus share: text inside a link, and data that is missing
    uploaders       file uploaders, and opening a vector file
    breaks          where periods begin
    default_words   the word that a view opens on
Computing
    slow            a result at once, or by a button, a progress bar and Stop
    models          the same, for training
    recorded        a result that was made in advance, and stands in until then
Showing
    stage           a view's places: its finding, its picture and its controls
    show            a chart, a table or a download button
    words           a chart or a table whose words can be clicked
    rare_words      what a list of neighbors leaves out, and the switch for it
    animations      a chart with Play and a slider
    sentences       concordance lines
    prose           users' words in Markdown
    downloads       saving vectors and reports
Declaring a view
    views           `View`, and a page's switcher
    preambles       the first lines of a view's script
    text_origins    where a corpus came from, for scripts and commands
"""

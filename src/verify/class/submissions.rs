//! Finds each student's files in a folder or a zip, as Canvas, Moodle and GitHub hand them over.

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};
use std::ffi::OsStr;
use std::fs::{self, File};
use std::hash::BuildHasher;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::marks::Obstacle;
use super::scratch::{Kind, MAX_FILES, MAX_MEGABYTES, Source};
use super::zip::{Unpacker, is_zip};

const MAX_STUDENTS: usize = 5000;

/// The most files in the zip of a whole class, and how many zips may lie one in another.
const MAX_FILES_OF_A_CLASS: usize = 200_000;
const MAX_NESTED_ZIPS: usize = 3;

/// So many of a student's files are tried, and so much of each is read to tell what it is.
const MAX_FILES_TRIED: usize = 8;
const START_BYTES: u64 = 256 << 10;

/// Among several files, one with such a name comes first.
const USUAL_STEMS: [&str; 4] = ["bot", "tictactoe", "player", "main"];

/// What tools leave behind.
const LITTER: [&str; 3] = ["__pycache__", "__MACOSX", "Thumbs.db"];

/// The students in the order of their names.
pub(crate) struct Class {
    pub(crate) submissions: Vec<Submission>,
    /// The files that are nobody's bot, such as notes and tables.
    pub(crate) others: Vec<String>,
    /// The teacher's files, which every bot gets.
    pub(super) helpers: Vec<Source>,
    _unpacked: Unpacker,
}

#[derive(Default)]
pub(crate) struct Submission {
    pub(crate) student: String,
    pub(super) files: Vec<Source>,
    /// The files that may be the bot, the likeliest first.
    pub(super) candidates: Vec<Candidate>,
    /// Why a part of the work could not be read.
    pub(super) obstacle: Option<Obstacle>,
}

pub(super) struct Candidate {
    pub(super) file: Source,
    pub(super) kinds: Vec<Kind>,
    pub(super) defines_the_function: bool,
    /// Whether the teacher or most of the class has the same file, as with a starter.
    pub(super) is_handed_out: bool,
    hash: u64,
}

/// Why a class cannot be marked.
#[derive(Debug, thiserror::Error)]
pub(crate) enum FindError {
    #[error("{0}; name a folder or a zip with a file or a subfolder for each student")]
    Unreadable(io::Error),
    #[error(transparent)]
    Zip(#[from] Obstacle),
    #[error("the helper {0} cannot be read: {1}")]
    Helper(String, io::Error),
    #[error(
        "it holds no bot: dooz looks for .py, .ipynb, .js, .java, .jar, .rb and .sh files, and programs"
    )]
    Empty,
    #[error("it holds more than {MAX_STUDENTS} students: split it")]
    TooMany,
}

impl Class {
    /// Looks through `place`, less the folder of the results and the `helpers`.
    pub(crate) fn find(
        place: &Path,
        results: &Path,
        helpers: &[PathBuf],
        function: &str,
    ) -> Result<Self, FindError> {
        let except = helpers.iter().map(PathBuf::as_path).chain([results]);
        let except: Vec<PathBuf> = except.flat_map(Path::canonicalize).collect();

        let mut unpacker = Unpacker::default();
        let students = by_student(unpacker.entries_of_class(place, &except)?);
        if students.len() > MAX_STUDENTS {
            return Err(FindError::TooMany);
        }

        let (mut submissions, mut others) = (Vec::new(), Vec::new());
        for (student, sources) in students {
            let is_work = |it: &Source| it.name != student || it.path.is_dir() || is_zip(&it.path);
            let has_work = sources.iter().any(is_work);
            let mut submission = unpacker.gather(sources);

            submission.candidates = candidates(&submission.files, function);
            if has_work || !submission.candidates.is_empty() {
                submission.student = student;
                submissions.push(submission);
            } else {
                others.push(student);
            }
        }
        if submissions.is_empty() {
            return Err(FindError::Empty);
        }

        let helper = |path: &PathBuf| match path.metadata() {
            Ok(_) => Ok(source(path.clone(), &name_of(path))),
            Err(cause) => Err(FindError::Helper(path.display().to_string(), cause)),
        };
        let helpers = helpers.iter().map(helper).collect::<Result<_, _>>()?;
        let helpers = unpacker.gather(helpers).files;

        note_what_was_handed_out(&mut submissions, &candidates(&helpers, function));
        Ok(Self {
            submissions,
            others,
            helpers,
            _unpacked: unpacker,
        })
    }
}

fn by_student(entries: Vec<PathBuf>) -> BTreeMap<String, Vec<Source>> {
    let mut students: BTreeMap<String, Vec<Source>> = BTreeMap::new();
    for (student, source) in entries.into_iter().map(hand_in) {
        students.entry(student).or_default().push(source);
    }

    // Names such as `hw_2024_1_ada.py` only look like one student's files. Canvas gives each file
    // a number of its own, and nobody hands in most of a class's.
    let count = students.values().flatten().count();
    let most = MAX_FILES_TRIED.max(count / 2);
    let is_no_student = |(student, files): (&String, &Vec<Source>)| {
        let number = |it: &Source| it.name[student.len()..].split('_').nth(1)?.parse().ok();
        let numbers: Vec<u64> = files.iter().filter_map(number).collect();
        files.len() > most || numbers.windows(2).any(|it| it[0] == it[1])
    };

    if students.iter().any(is_no_student) {
        let apart = |it: Source| (it.name.clone(), vec![source(it.path, &it.name)]);
        return students.into_values().flatten().map(apart).collect();
    }
    students
}

/// Whose an entry is. A platform puts the student before the file's own name: `lovelaceada_12_345_`
/// or `lovelaceada_LATE_12_345_` in Canvas, and `Ada Lovelace_12_assignsubmission_file_` in Moodle.
fn hand_in(entry: PathBuf) -> (String, Source) {
    let name = name_of(&entry);
    let words: Vec<&str> = name.split('_').collect();
    let is_id = |word: &&str| !word.is_empty() && word.bytes().all(|it| it.is_ascii_digit());

    let moodle = words.iter().position(|&word| word == "assignsubmission");
    let canvas = (1..words.len().saturating_sub(2)).find(|&at| words[at..at + 2].iter().all(is_id));

    let (student, own_name) = match (moodle, canvas) {
        (Some(at), _) => (&words[..at], words.get(at + 2..).unwrap_or_default()),
        (_, Some(at)) => (&words[..=at], &words[at + 2..]),
        _ => (&words[..], &words[..]),
    };
    let (student, mut own_name) = (student.join("_"), own_name.join("_"));

    // Canvas numbers a file that is handed in again, and `bot-1.py` could not be imported.
    if let Some((stem, ending)) = own_name.rsplit_once('.').filter(|_| canvas.is_some())
        && let Some((stem, _)) = stem.rsplit_once('-').filter(|(_, number)| is_id(number))
    {
        own_name = format!("{stem}.{ending}");
    }
    (student, source(entry, &own_name))
}

/// What a folder or a zip holds goes straight into the copy, and a file goes there as `own_name`.
fn source(path: PathBuf, own_name: &str) -> Source {
    let place = match Path::new(own_name).file_name() {
        _ if path.is_dir() || is_zip(&path) => PathBuf::new(),
        own_name => own_name.unwrap_or(OsStr::new("bot")).into(),
    };
    let name = name_of(&path);
    Source { path, place, name }
}

fn candidates(files: &[Source], function: &str) -> Vec<Candidate> {
    let read = |file: &Source| {
        // A file that cannot be read says so when it is copied.
        let mut start = Vec::new();
        let _ = File::open(&file.path).and_then(|it| it.take(START_BYTES).read_to_end(&mut start));

        Some(Candidate {
            kinds: Kind::guesses(&file.place, &start)?,
            file: file.clone(),
            defines_the_function: String::from_utf8_lossy(&start)
                .contains(&format!("def {function}(")),
            is_handed_out: false,
            hash: rustc_hash::FxBuildHasher.hash_one(&start),
        })
    };
    let mut candidates = Vec::from_iter(files.iter().filter_map(read));

    // Tests and libraries are no rivals to a bot, whatever they import.
    let is_aid = |it: &Candidate| {
        let stem = stem_of(&it.file.place);
        let is_test = stem.split('_').any(|it| it == "test" || it == "tests");
        is_test || it.file.place.iter().any(|it| it == "node_modules")
    };
    if !candidates.iter().all(is_aid) {
        candidates.retain(|it| !is_aid(it));
    }

    candidates.sort_by_cached_key(|it| {
        let stem = stem_of(&it.file.place);
        let is_usual = USUAL_STEMS.iter().any(|it| stem.eq_ignore_ascii_case(it));
        (it.kinds.is_empty(), !it.defines_the_function, !is_usual)
    });
    candidates
}

fn note_what_was_handed_out(submissions: &mut [Submission], helpers: &[Candidate]) {
    let most = (submissions.len() / 2 + 1).max(3);
    let mut copies: HashMap<u64, usize> = helpers.iter().map(|it| (it.hash, most)).collect();

    for submission in &*submissions {
        let hashes: HashSet<u64> = submission.candidates.iter().map(|it| it.hash).collect();
        for hash in hashes {
            *copies.entry(hash).or_default() += 1;
        }
    }

    for Submission { candidates, .. } in submissions {
        for candidate in &mut *candidates {
            candidate.is_handed_out = copies[&candidate.hash] >= most;
        }
        candidates.sort_by_key(|it| it.is_handed_out);
        candidates.truncate(MAX_FILES_TRIED);
    }
}

impl Unpacker {
    /// A download often has one folder or zip round the whole class.
    fn entries_of_class(
        &mut self,
        place: &Path,
        except: &[PathBuf],
    ) -> Result<Vec<PathBuf>, FindError> {
        let (mut entries, mut is_zipped) = (self.open(place)?, is_zip(place));

        loop {
            entries.retain(|it| !it.canonicalize().is_ok_and(|it| except.contains(&it)));
            let [only] = &entries[..] else {
                return Ok(entries);
            };
            let inner = self.open(only).unwrap_or_default();

            let is_renamed = |it: &Path| hand_in(it.into()).0 != name_of(it);
            let is_students = |it: &&PathBuf| it.is_dir() || is_zip(it) || is_renamed(it);
            let students = inner.iter().filter(is_students).count();
            if inner.is_empty() || !is_zipped && (students < 2 || students * 2 <= inner.len()) {
                return Ok(entries);
            }
            (entries, is_zipped) = (inner, false);
        }
    }

    fn open(&mut self, place: &Path) -> Result<Vec<PathBuf>, FindError> {
        if !is_zip(place) {
            return entries_of(place).map_err(FindError::Unreadable);
        }
        let folder = self.unpack(place, u64::MAX, MAX_FILES_OF_A_CLASS)?;
        entries_of(&folder).map_err(FindError::Unreadable)
    }

    /// The plain files, level by level. No link in a folder is followed, since it may lead anywhere.
    fn gather(&mut self, sources: Vec<Source>) -> Submission {
        let mut submission = Submission::default();
        let mut waiting: VecDeque<_> = sources.into_iter().map(|it| (it, 0)).collect();
        let end = self.bytes + (MAX_MEGABYTES << 20);

        while let Some((source, zips)) = waiting.pop_front()
            && submission.files.len() < MAX_FILES
        {
            let is_packed = is_zip(&source.path) && zips < MAX_NESTED_ZIPS;
            if source.path.is_file() && source.place != Path::new("") {
                submission.files.push(source.clone());
            }

            let (mut folder, mut inside) = (source.path, source.place);
            if is_packed {
                match self.unpack(&folder, end.saturating_sub(self.bytes), MAX_FILES) {
                    Ok(unpacked) => (folder, inside) = (unpacked, inside.with_extension("")),
                    Err(obstacle) => submission.obstacle = Some(obstacle),
                }
            }

            let entries = entries_of(&folder).unwrap_or_default().into_iter();
            waiting.extend(entries.filter(|it| !it.is_symlink()).map(|path| {
                let name = format!("{}/{}", source.name, name_of(&path));
                let place = inside.join(path.file_name().unwrap_or_default());
                (Source { path, place, name }, zips + usize::from(is_packed))
            }));
        }
        submission
    }
}

/// What is in a folder and not hidden, in the order of the names.
fn entries_of(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();

    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let name = name_of(&path);

        if !name.starts_with('.') && !LITTER.contains(&&*name) && !path.join("pyvenv.cfg").exists()
        {
            paths.push(path);
        }
    }
    paths.sort();
    Ok(paths)
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().display().to_string()
}

fn stem_of(path: &Path) -> String {
    path.file_stem().unwrap_or_default().display().to_string()
}

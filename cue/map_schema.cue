package policy

// #Map says how a tree is divided into partitions and modules.
#Map: {
	// A tree with fewer source files is one partition.
	smallRepository!: int & >=0
	// A top folder with this many source files is split by its own folders, once.
	largePartition!: int & >=1
	// From this many partitions, the user is told how to narrow the map.
	manyPartitions!: int & >=1
	// A folder with fewer source files folds into its parent.
	moduleFiles!: int & >=1
	// A module with this many source files is divided by its folders, the largest first, …
	splitFiles!: int & >=1
	// … until there are this many modules.
	modules!: int & >=1
	// One of several packages is divided only if it holds this percentage of the code.
	splitShare!: int & >=0 & <=100
	// The most modules in the overview. The rest share one row.
	rows!: int & >=1 & <=10000
	// The most modules that get a page of their own.
	pages!: int & >=0 & <=1000
	// The most key components on a page.
	components!: int & >=1 & <=1000
	// The most dependencies that are drawn. With more, the pages show none: `runner graph` has them.
	edges!: int & >=0 & <=10000
	// Folders that hold code without naming it.
	wrappers!: [...string]
	// Folders that stay with the module around them.
	attached!: [...string]
	// Patterns of the files whose doc comment describes their whole folder, the best first.
	entryFiles!: [...string]
	// Top folders that the map does not mention. Hidden ones never are.
	unlisted!: [...string]
	// Patterns of the files that record architectural decisions, in lower case.
	decisions!: [...string]
	// Patterns of the names, less extensions, that do not tell one file or folder from the next.
	unnamed: [...string]
	// What a module can declare. A thing is named by what its sign captures, or else by its file.
	// A located kind is given by its files alone, as a route is, whose prefix may be added elsewhere. A minor kind is not mentioned.
	// Nor is a kind that lies in a folder or file with a name of usualIn.
	holdings: [#Name]: {#DetectRow, one!: string, many: *"\(one)s" | string, located?: bool, minor?: bool, usualIn?: [...string], when!: [#Sign, ...#Sign]}
	// Where a framework starts a program. A lower order comes first; a main function has the usual one.
	starts: [#Name]: {#DetectRow, when!: [#Sign, ...#Sign]}
	// Patterns of the names of folders, in lower case, whose programs are tools for the project's developers.
	sideFolders: [...string]
	// Patterns of the usual names of a product's main file, less its extension, or with a last "/" of its folder.
	// A file of another name that can be run is taken for a tool, unless it is named after its package.
	programNames: [...string]
	// Words of praise, which are dropped from the start of a project's description.
	praise: [...string]
	// Words by which a symbol's comment states a rule. Without one, it is quoted only if it says much.
	cautions: [...string]
	// Words that add nothing to a description. One with too few others, beside the name, is not quoted.
	plainWords: [...string]
	// Patterns of the documents, in lower case, whose lists, tables and trees may say what a folder is for.
	guides: [...string]
	// Patterns of the base types that every project has.
	plainBases: [...string]
}
